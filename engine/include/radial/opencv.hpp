// cv::Mat in and out. It is all inline, so that libradial itself does not load OpenCV.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <opencv2/core.hpp>
#include <string>
#include <utility>

#include "radial/error.hpp"
#include "radial/pipeline.hpp"

namespace radial {
namespace detail {

inline Image borrow(const cv::Mat& mat) {
  if (mat.empty()) throw InputError("expected a frame, found an empty cv::Mat");
  const int channels = mat.channels();
  if (mat.dims != 2 || (mat.depth() != CV_8U && mat.depth() != CV_16U) || channels == 2 ||
      channels > 4) {
    throw InputError("expected a grey, BGR or BGRA frame of CV_8U or CV_16U, found " +
                     cv::typeToString(mat.type()) + " in " + std::to_string(mat.dims) +
                     " dimensions");
  }
  const Layout colour = channels == 3 ? Layout::bgr : Layout::bgra;
  return {.width = mat.cols,
          .height = mat.rows,
          .layout = channels == 1 ? Layout::grey : colour,
          .depth = mat.depth() == CV_8U ? 8 : 16,
          .stride = ptrdiff_t(mat.step[0]),
          .pixels = mat.data,
          .owner = nullptr,
          .field = {}};
}

/// Ties an image's owner to a cv::Mat's reference count.
class MatLender final : public cv::MatAllocator {
 public:
  static cv::Mat lend(Image image) {
    static const MatLender& lender = *new MatLender;  // never destroyed: a Mat may outlive main()
    cv::Mat mat(image.height, image.width,
                CV_MAKETYPE(image.depth == 8 ? CV_8U : CV_16U, channel_count(image.layout)),
                image.pixels, size_t(image.stride));
    Loan* loan = lender.spare_.exchange(nullptr);
    if (loan == nullptr) loan = new Loan(&lender);
    loan->owner = std::move(image.owner);
    loan->data = loan->origdata = image.pixels;
    loan->size = size_t(mat.dataend - mat.datastart);
    loan->refcount = 1;
    mat.u = loan;
    return mat;
  }

  void deallocate(cv::UMatData* data) const override {
    auto* loan = static_cast<Loan*>(data);
    loan->owner.reset();
    delete spare_.exchange(loan);
  }

  // A Mat that needs new pixels asks OpenCV's default allocator, not this one.
  cv::UMatData* allocate(int /*dims*/, const int* /*sizes*/, int /*type*/, void* /*data*/,
                         size_t* /*step*/, cv::AccessFlag /*access*/,
                         cv::UMatUsageFlags /*usage*/) const override {
    return nullptr;
  }
  bool allocate(cv::UMatData* /*data*/, cv::AccessFlag /*access*/,
                cv::UMatUsageFlags /*usage*/) const override {
    return false;
  }

 private:
  struct Loan : cv::UMatData {
    using UMatData::UMatData;
    std::shared_ptr<void> owner;
  };
  mutable std::atomic<Loan*> spare_ = nullptr;  // so that a steady stream allocates nothing
};

}  // namespace detail

/// A Mat's pixels as an Image, which keeps them alive. Throws InputError for an unsuitable type.
inline Image to_image(const cv::Mat& mat) {
  Image image = detail::borrow(mat);
  image.owner = std::make_shared<cv::Mat>(mat);
  return image;
}

/// An image's pixels as a Mat, which keeps them alive. Only RGB is copied, into OpenCV's order.
inline cv::Mat to_mat(Image image) {
  const bool red_first = image.layout == Layout::rgb || image.layout == Layout::rgba;
  cv::Mat mat = detail::MatLender::lend(std::move(image));
  if (!red_first) return mat;
  constexpr std::array kFromTo{0, 2, 1, 1, 2, 0, 3, 3};
  cv::Mat swapped(mat.size(), mat.type());
  cv::mixChannels(&mat, 1, &swapped, 1, kFromTo.data(), size_t(mat.channels()));
  return swapped;
}

inline cv::Mat Result::image() const { return to_mat(pixels()); }

inline Result Pipeline::process(const cv::Mat& frame, FrameTime time) {
  return process(detail::borrow(frame), time);
}

inline void Pipeline::teach(const cv::Mat& picture, std::string label) {
  teach(LabelledImage{detail::borrow(picture), std::move(label)});
}

}  // namespace radial
