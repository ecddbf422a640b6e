#include <radial/plugin.hpp>

class Gain : public radial::Node {
  radial::Input<radial::Reals> in_{this, "in", "Any rows"};
  radial::Output<radial::Reals> out_{this, "out", "The rows, multiplied"};
  radial::Param<double> factor_{this, "factor", 2, "What to multiply by"};

  void process(radial::Step& step) override {
    radial::Reals& rows = step.write(out_) = step.read(in_);
    for (double& value : rows.values) value *= *factor_;
  }
};

RADIAL_NODE(Gain, "gain", "Multiplies every value");
