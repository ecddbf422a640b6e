#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "radial/input.hpp"
#include "radial/source.hpp"
#include "radial/step.hpp"

namespace radial {

/// `appsrc`: gives what the program offers before each step, or else a list of examples.
class AppSource final : public Source {
 public:
  static constexpr const char* kType = "appsrc";

  AppSource() = default;
  explicit AppSource(std::span<const Example> examples) : examples_(examples) {}

  /// Whether it waits for offers, having no examples.
  bool streams() const { return !examples_; }
  /// What it will give: the kinds of its examples, and without any, either.
  Kinds kinds() const;

  /// The input must last until the next step is over. Throws InputError if it is malformed.
  void offer(const Image& frame, FrameTime time);
  void offer(const Samples& samples);

  /// Takes the format that the model behind it was trained on, so that it can be saved unfed.
  void assume_model_format();

  void prepare() override;
  std::vector<Item> items() override;
  void open(const Item& item) override;
  bool read(Step& step) override;

 private:
  // All that the format depends on, besides the parameters.
  struct Shape {
    size_t channels = 0;  // 0 for frames
    bool timed = false;
    bool labelled = false;

    bool operator==(const Shape&) const = default;
  };

  size_t channels_of(const Samples& samples) const;
  double clock_rate() const { return rate_.optional().value_or(out_.wish().rate); }
  Symbol symbol(const std::string& text);
  void announce(Shape shape);
  void write_frame(Step& step);
  void write_rows(Step& step);

  Output<Image, Reals> out_{this, "out", "The program's frames, or its rows"};
  Param<Names> columns_{
      this, "columns", std::nullopt,
      "Names of a row's values; without them a model takes them in its own order"};
  Param<double> rate_{this,
                      "rate",
                      std::nullopt,
                      "Rows or frames a second",
                      {.min = 1e-9, .max = 1e9, .unit = "Hz"}};

  std::optional<std::span<const Example>> examples_;
  bool labelled_ = false;  // these two stay set, since a new format would restart the windows
  bool timed_ = false;
  std::optional<Shape> shape_;

  std::optional<Image> frame_;
  FrameTime frame_time_;
  const Samples* samples_ = nullptr;
  size_t channels_ = 0;

  int64_t next_row_ = 0;
  int64_t stamped_row_ = 0;  // the last row whose time was given,
  double stamp_ = 0;         // and that time
  Symbol last_label_;
};

}  // namespace radial
