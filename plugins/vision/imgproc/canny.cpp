#include <fmt/core.h>

#include <opencv2/imgproc.hpp>
#include <radial/plugin.hpp>

#include "plugins/common/grey.hpp"
#include "plugins/vision/imgproc/mat.hpp"

namespace radial::vision {

class Canny : public Node {
 public:
  void prepare() override {
    in_.wish_for({.grey = true});
    if (*low_ > *high_)
      throw UsageError(fmt::format("expected low <= high, found {} and {}", *low_, *high_));
  }

  Ordering ordering() const override { return Ordering::any; }

  void process(Step& step) override {
    Scratch& scratch = step.scratch<Scratch>(*this);
    const Image image = scratch.converter.grey(step.read(in_));
    cv::Mat grey = as_mat(image);
    if (*blur_ > 0) {
      cv::GaussianBlur(grey, scratch.blurred, {5, 5}, *blur_);
      grey = scratch.blurred;
    }
    Image& edges = step.write_image(out_, image.width, image.height);
    edges.field = image.field;
    cv::Canny(grey, as_mat(edges), *low_, *high_);
  }

 private:
  struct Scratch {
    PixelConverter converter;
    cv::Mat blurred;
  };

  Input<Image> in_{this, "in", "Any picture"};
  Output<Image> out_{this, "out", "Edges, 255 on 0"};
  Param<double> blur_{this,
                      "blur",
                      1.4,
                      "Sigma of the 5x5 Gaussian before it; 0 for none",
                      {.min = 0, .max = 100, .unit = "pixels"}};
  Param<double> low_{this,
                     "low",
                     50,
                     "The gradient, |gx| + |gy|, that carries an edge on",
                     {.min = 0, .max = 2040}};
  Param<double> high_{
      this, "high", 100, "The gradient that starts an edge", {.min = 0, .max = 2040}};
};

RADIAL_NODE(Canny, "canny", "OpenCV's Canny edge detector, the usual teacher");

}  // namespace radial::vision
