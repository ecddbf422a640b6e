#include <radial/plugin.hpp>

#include "plugins/common/hardware_clock.hpp"
#include "plugins/features/node/export_c.hpp"
#include "plugins/features/picture/picture_tiles.hpp"
#include "plugins/features/window/signal_windows.hpp"

namespace radial::features {

class Window final : public Node, public ExportsC {
  Input<Codes, Image> in_{this, "in", "A signal, or pictures"};
  Input<Image> target_{this, "target", "A mask of each picture's defects, which labels its tiles",
                       Need::teacher};
  Output<Windows, Tiles> out_{this, "out",
                              "Its windows, of which one whose label changes has none; or tiles"};
  Param<int> size_{this,
                   "size",
                   std::nullopt,
                   "A window's length; by default 128. A tile's side; by default 32",
                   {.min = 1, .max = RADIAL_MAX_SAMPLES, .unit = "samples"}};
  Param<int> hop_{
      this,
      "hop",
      std::nullopt,
      "From one window to the next; by default half of one",
      {.min = 1, .max = RADIAL_MAX_SAMPLES, .unit = "samples", .role = Role::adjustable}};
  SignalWindows signal_{this, size_, hop_};
  PictureTiles pictures_;
  BackendChoice backend_{this};
  HardwareClock clock_{this};

  bool on_pictures() const { return out_.has_format() && out_.format().kind == Kind::tiles; }

  void prepare() override {
    signal_.check();
    in_.wish_for({.use = RowUse::signal});
  }

  void negotiate() override {
    if (in_.format().kind == Kind::image) {
      if (!size_.given()) size_.set(PictureTiles::kDefaultSize);
      hw::Vcd* trace = backend_.hardware() ? clock_.start_trace() : nullptr;
      return out_.set_format(pictures_.negotiate(in_.format(), *size_,
                                                 hop_.optional().value_or((*size_ + 1) / 2),
                                                 backend_.hardware(), trace));
    }
    if (target_.linked())
      throw UsageError("target takes masks for pictures; a signal's rows bring their own labels");
    if (backend_.hardware()) signal_.use_hardware(clock_.start_trace());
    out_.set_format(signal_.negotiate(in_.format(), backend_.hardware()));
  }

  void process(Step& step) override {
    if (const Image* image = step.find<Image>(in_))
      return pictures_.cut(step, *image, step.find(target_), step.write<Tiles>(out_));
    signal_.framer()->add(step.read(in_), step.write(out_));
  }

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

  void export_c(CStage& stage) const override {
    if (on_pictures()) throw Error("tiles of pictures have no portable C");
    window_c(out_.format(), stage);
  }

  void report(Report& report) const override {
    if (on_pictures()) return pictures_.report(report, clock_.hertz());
    signal_.report(report, clock_.hertz());
  }
};

RADIAL_NODE(Window, "window", "Cuts a signal into windows, or a picture into tiles");

}  // namespace radial::features
