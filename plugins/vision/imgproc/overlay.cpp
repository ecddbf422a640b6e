#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>
#include <radial/plugin.hpp>

#include "plugins/common/areas.hpp"
#include "plugins/common/grey.hpp"
#include "plugins/vision/imgproc/mat.hpp"

namespace radial::vision {

class Overlay : public Node {
 public:
  Ordering ordering() const override { return Ordering::any; }

  void process(Step& step) override {
    const Decisions& tiles = step.read(in_);
    if (step.frame() == nullptr || tiles.areas.size() != tiles.rows()) {
      throw UsageError("expected decisions on a picture or on its tiles");
    }
    Scratch& scratch = step.scratch<Scratch>(*this);
    const Image frame = scratch.converter.eight_bit(*step.frame());
    cv::Mat canvas = as_mat(step.write_image(out_, frame.width, frame.height, Layout::bgr));
    copy_as_bgr(as_mat(frame), frame.layout, canvas);

    // Tiles may overlap, so they are painted on a copy and blended in once.
    canvas.copyTo(scratch.painted);
    const std::vector<Symbol>& classes = in_.format().classes;
    std::vector<int> counts(classes.size() + 1);  // the last is for unknown
    for (size_t row = 0; row < tiles.rows(); ++row) {
      const Decision& answer = tiles.answers[row];
      const auto index = answer.status == Status::unknown
                             ? classes.size()
                             : size_t(std::ranges::find(classes, answer.label) - classes.begin());
      ++counts[index];
      const Rect& area = tiles.areas[row];
      if (!is_plain(index))
        scratch.painted({area.x, area.y, area.width, area.height}) = colour_of(index);
    }
    cv::addWeighted(canvas, 1 - *opacity_, scratch.painted, *opacity_, 0, canvas);

    int line = 0;
    if (const Decisions* verdict = step.find(verdict_); verdict != nullptr && verdict->rows() > 0) {
      caption(canvas, line++, fmt::format("verdict: {}", verdict->answers[0].label.text()), kWhite);
    }
    for (size_t index = 0; index < counts.size(); ++index) {
      if (counts[index] == 0) continue;
      const std::string_view label = index < classes.size() ? classes[index].text() : "unknown";
      caption(canvas, line++,
              tiles.rows() == 1 ? std::string(label) : fmt::format("{}: {}", label, counts[index]),
              is_plain(index) ? kWhite : colour_of(index));
    }
  }

 private:
  struct Scratch {
    PixelConverter converter;
    cv::Mat painted;
  };

  static inline const cv::Scalar kWhite{255, 255, 255};

  // Good tiles are left as they are, so that faults stand out.
  bool is_plain(size_t index) const {
    const std::vector<Symbol>& classes = in_.format().classes;
    return index < classes.size() && (classes.size() == 1 || classes[index].text() == kGoodLabel);
  }

  // Okabe and Ito's palette, which colour-blind eyes can tell apart; red is kept for unknown.
  cv::Scalar colour_of(size_t index) const {
    constexpr std::array<uint32_t, 6> kRgb{0xE69F00, 0x56B4E9, 0x009E73,
                                           0xF0E442, 0xCC79A7, 0x0072B2};
    const uint32_t rgb =
        index == in_.format().classes.size() ? 0xFF3030 : kRgb[index % kRgb.size()];
    return {double(rgb & 0xFF), double(rgb >> 8 & 0xFF), double(rgb >> 16)};
  }

  static void caption(cv::Mat& canvas, int line, const std::string& text,
                      const cv::Scalar& colour) {
    const int height = std::max(18, canvas.rows / 28);
    const double scale = height / 40.0;
    const int thickness = std::max(1, height / 20);
    const int width =
        cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, thickness, nullptr).width;
    cv::rectangle(canvas, {0, line * height, width + height / 2, height}, {0, 0, 0}, cv::FILLED);
    cv::putText(canvas, text, {height / 4, line * height + 3 * height / 4},
                cv::FONT_HERSHEY_SIMPLEX, scale, colour, thickness, cv::LINE_AA);
  }

  Input<Decisions> in_{this, "in", "The decisions on a frame's tiles"};
  Input<Decisions> verdict_{this, "verdict", "The frame's verdict, to write on it", Need::optional};
  Output<Image> out_{this, "out", "The source's frame, tinted by class, with a legend"};
  Param<double> opacity_{this, "opacity", 0.4, "Of the tint", {.min = 0, .max = 1}};
};

RADIAL_NODE(Overlay, "overlay", "Draws the labels of a frame's tiles over the frame");

}  // namespace radial::vision
