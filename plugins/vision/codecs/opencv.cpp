// Every other format, through OpenCV. This is a library of its own, loaded on first use: Debian's
// imgcodecs brings GDAL, GDCM and a hundred more with it.
#include <fmt/core.h>

#include <opencv2/imgcodecs.hpp>
#include <radial/error.hpp>

#include "plugins/common/ascii.hpp"
#include "plugins/common/grey.hpp"
#include "plugins/vision/codecs/codec.hpp"
#include "plugins/vision/imgproc/mat.hpp"

namespace radial::vision {
namespace {

// OpenCV's own limits are the whole process's. It shows a picture's size before decoding only to
// the allocator of the matrix that it fills.
class SizeGuard final : public cv::MatAllocator {
 public:
  cv::Size refused() const { return refused_; }

  cv::UMatData* allocate(int dimensions, const int* sizes, int type, void* data, size_t* steps,
                         cv::AccessFlag access, cv::UMatUsageFlags usage) const override {
    if (within_limits(sizes[1], sizes[0]))
      return usual_->allocate(dimensions, sizes, type, data, steps, access, usage);
    refused_ = {sizes[1], sizes[0]};
    // Mat::create() would answer an exception by allocating anyway, but gives up at a wrong step.
    steps[dimensions - 1] = 0;
    return &no_memory_;
  }
  bool allocate(cv::UMatData* memory, cv::AccessFlag access,
                cv::UMatUsageFlags usage) const override {
    return usual_->allocate(memory, access, usage);
  }
  void deallocate(cv::UMatData* memory) const override { usual_->deallocate(memory); }

 private:
  const cv::MatAllocator* usual_ = cv::Mat::getStdAllocator();
  mutable cv::Size refused_;
  mutable cv::UMatData no_memory_{this};
};

cv::Mat decode_within_limits(std::string_view file) {
  SizeGuard guard;
  cv::Mat mat;
  mat.allocator = &guard;
  try {
    const cv::_InputArray bytes(reinterpret_cast<const uint8_t*>(file.data()), int(file.size()));
    cv::Mat decoded = cv::imdecode(bytes, cv::IMREAD_UNCHANGED, &mat);
    decoded.allocator = nullptr;  // it outlives the guard
    return decoded;
  } catch (const cv::Exception& error) {
    check_size(guard.refused().width, guard.refused().height);
    if (error.func == "validateInputImageSize") refuse_size("a size past OpenCV's own limits");
    throw InputError(fmt::format("OpenCV refuses it ({})", error.err));
  }
}

StoredPicture decode_by_opencv(std::string_view file) {
  // OpenCV reads past the last number of a PGM or PPM in text.
  if ((file.starts_with("P2") || file.starts_with("P3")) && ascii::is_digit(file.back()))
    return decode_by_opencv(std::string(file) + '\n');
  const auto mat = std::make_shared<cv::Mat>(decode_within_limits(file));
  if (mat->empty()) throw InputError("it is damaged, or no picture in a format that OpenCV reads");
  if ((mat->depth() != CV_8U && mat->depth() != CV_16U) || mat->channels() == 2) {
    throw InputError(fmt::format("expected grey or colour samples of 8 or 16 bits, found {}",
                                 cv::typeToString(mat->type())));
  }
  const Layout colour = mat->channels() == 3 ? Layout::bgr : Layout::bgra;
  return {{.width = mat->cols,
           .height = mat->rows,
           .layout = mat->channels() == 1 ? Layout::grey : colour,
           .depth = mat->depth() == CV_8U ? 8 : 16,
           .stride = ptrdiff_t(mat->step),
           .pixels = mat->data,
           .owner = mat}};
}

bool opencv_writes(const std::string& extension) { return cv::haveImageWriter(extension); }

std::string encode_by_opencv(const Image& image, const std::string& extension) try {
  PixelConverter converter;
  const bool holds_16_bits = ascii::is_one_of(extension, {".tif", ".tiff"});
  cv::Mat mat = as_mat(holds_16_bits ? image : converter.eight_bit(image));
  if (image.layout != Layout::grey && image.layout != Layout::bgr) {
    cv::Mat bgr;
    copy_as_bgr(mat, image.layout, bgr);
    mat = bgr;
  }
  std::vector<uint8_t> bytes;
  if (!cv::imencode(extension, mat, bytes)) throw Error("OpenCV refuses it");
  return {bytes.begin(), bytes.end()};
} catch (const cv::Exception& error) {
  throw Error(fmt::format("OpenCV refuses it ({})", error.err));
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const Codec radial_opencv_codec{
    "", decode_by_opencv, opencv_writes, encode_by_opencv};

}  // namespace radial::vision
