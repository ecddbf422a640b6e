#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <radial/plugin.hpp>

#include "plugins/common/grey.hpp"
#include "plugins/vision/imgproc/mat.hpp"

namespace radial::vision {

class Resize : public Node {
 public:
  void prepare() override {
    if (scale_.given() == (width_.given() || height_.given())) {
      throw UsageError("expected either scale=, or one or both of width= and height=");
    }
  }

  Ordering ordering() const override { return Ordering::any; }

  void process(Step& step) override {
    const Image image = step.scratch<PixelConverter>(*this).eight_bit(step.read(in_));
    const cv::Size size = size_for(image);
    Image& resized = step.write_image(out_, size.width, size.height, image.layout);
    resized.field = image.field;
    const bool shrinks = size.width <= image.width && size.height <= image.height;
    cv::resize(as_mat(image), as_mat(resized), size, 0, 0,
               shrinks ? cv::INTER_AREA : cv::INTER_LINEAR_EXACT);
  }

 private:
  cv::Size size_for(const Image& image) const {
    double scale = scale_.optional().value_or(1);
    if (width_.given()) scale = double(*width_) / image.width;
    if (height_.given()) scale = double(*height_) / image.height;
    const auto scaled = [&](int side) {
      return int(std::clamp(std::round(side * scale), 1.0, Image::kMaxSide + 1.0));
    };
    return {width_.optional().value_or(scaled(image.width)),
            height_.optional().value_or(scaled(image.height))};
  }

  static constexpr Traits kSide{.min = 1, .max = Image::kMaxSide, .unit = "pixels"};

  Input<Image> in_{this, "in", "Any picture"};
  Output<Image> out_{this, "out", "The picture at its new size, in 8 bits"};
  Param<int> width_{this, "width", std::nullopt, "The new width; alone, it keeps the proportions",
                    kSide};
  Param<int> height_{this, "height", std::nullopt,
                     "The new height; alone, it keeps the proportions", kSide};
  Param<double> scale_{
      this, "scale", std::nullopt, "A factor for both sides", {.min = 0.001, .max = 100}};
};

RADIAL_NODE(Resize, "resize", "Scales pictures");

}  // namespace radial::vision
