#include <radial/plugin.hpp>

#include "plugins/common/hardware_clock.hpp"
#include "plugins/features/export_c.hpp"
#include "plugins/features/window/signal_windows.hpp"

namespace radial::features {

class Window final : public Node, public ExportsC {
  Input<Codes> in_{this, "in", "A signal"};
  Output<Windows> out_{this, "out", "Its windows; one whose label changes has none"};
  Param<int> size_{this,
                   "size",
                   std::nullopt,
                   "A window's length; by default 128",
                   {.min = 1, .max = RADIAL_MAX_SAMPLES, .unit = "samples"}};
  Param<int> hop_{
      this,
      "hop",
      std::nullopt,
      "From one window to the next; by default half of one",
      {.min = 1, .max = RADIAL_MAX_SAMPLES, .unit = "samples", .role = Role::adjustable}};
  SignalWindows signal_{this, size_, hop_};
  BackendChoice backend_{this};
  HardwareClock clock_{this};

  void prepare() override {
    signal_.check();
    in_.wish_for({.use = RowUse::signal});
  }

  void negotiate() override {
    if (backend_.hardware()) signal_.use_hardware(clock_.start_trace());
    out_.set_format(signal_.negotiate(in_.format(), backend_.hardware()));
  }

  void process(Step& step) override { signal_.framer()->add(step.read(in_), step.write(out_)); }

  void flush(Step& step) override {
    Framer* framer = signal_.framer();
    if (!framer) return;
    if (step.failed()) return framer->discard();
    framer->end_run(step.write(out_));
  }

  void finish() override {
    clock_.finish();
    if (const auto warning = signal_.left_out()) warn(*warning);
  }

  void export_c(CStage& stage) const override { window_c(out_.format(), stage); }

  void report(Report& report) const override { signal_.report(report, clock_.hertz()); }
};

RADIAL_NODE(Window, "window", "Cuts a signal into windows");

}  // namespace radial::features
