// A node with state and both backends.
#include <radial/plugin.hpp>

#include "envelope_unit.hpp"

namespace sample {

class Envelope : public radial::Node {
  radial::Input<radial::Codes> in_{this, "in", "A signal"};
  radial::Output<radial::Codes> out_{this, "out", "Its level"};
  radial::Param<int> decay_{this,
                            "decay",
                            4,
                            "The level falls by 2^-decay of itself a sample",
                            {.min = 0, .max = 14, .role = radial::Role::adjustable}};
  radial::BackendChoice backend_{this};

  std::vector<int16_t> levels_;
  EnvelopeUnit unit_;
  int64_t cycles_ = 0;

  void prepare() override { in_.wish_for({.use = radial::RowUse::signal}); }

  void negotiate() override {
    radial::Format format = in_.format();
    for (radial::Channel& channel : format.channels) channel.offset = 0;
    out_.set_format(format);
    restart();
  }

  void process(radial::Step& step) override {
    std::vector<int16_t>& codes = (step.write(out_) = step.read(in_)).values;
    if (backend_.hardware()) return clock_through(codes);
    for (size_t i = 0; i < codes.size(); ++i) {
      int16_t& level = levels_[i % levels_.size()];
      codes[i] = level = follow(level, rectify(codes[i]), *decay_);
    }
  }

  void clock_through(std::vector<int16_t>& codes) {
    for (size_t fed = 0, done = 0; done < codes.size(); ++cycles_) {
      unit_.tick(fed < codes.size() ? std::optional(codes[fed++]) : std::nullopt, *decay_);
      if (unit_.out()) codes[done++] = *unit_.out();
    }
  }

  void flush(radial::Step& /*step*/) override { restart(); }

  void restart() {
    levels_.assign(in_.format().channels.size(), 0);
    unit_.reset(levels_.size());
  }

  void report(radial::Report& report) const override {
    if (backend_.hardware()) report.hardware = {.cycles = cycles_, .clock_hz = 50e6};
  }
};

RADIAL_NODE(Envelope, "envelope", "Follows the peaks of each channel");

}  // namespace sample
