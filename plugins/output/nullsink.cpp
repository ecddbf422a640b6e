#include <radial/plugin.hpp>

namespace radial::output {

class NullSink : public Node {
  Input<Packet> in_{this, "in", "Any packet"};
  int64_t packets_ = 0;

  void process(Step& /*step*/) override { ++packets_; }
  void report(Report& report) const override { report.add("packets", packets_); }
};

RADIAL_NODE(NullSink, "nullsink", "Counts packets and drops them");

}  // namespace radial::output
