#include <radial/plugin.hpp>

namespace radial::output {

class Identity : public Node {
  Input<Packet> in_{this, "in", "Any packet"};
  Output<Packet> out_{this, "out", "The same packet"};

  Ordering ordering() const override { return Ordering::any; }
  void process(Step& step) override { step.forward(in_, out_); }
};

RADIAL_NODE(Identity, "identity", "Passes packets on unchanged");

}  // namespace radial::output
