#include "plugins/vision/picture_file.hpp"

#include <fmt/core.h>

#include <fstream>
#include <limits>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <radial/error.hpp>
#include <radial/files.hpp>

#include "plugins/common/ascii.hpp"
#include "plugins/common/grey.hpp"
#include "plugins/vision/mat.hpp"
#include "plugins/vision/picture_header.hpp"

namespace radial::vision {
namespace {

constexpr uintmax_t kMaxFileBytes = uintmax_t{1} << 30;

std::string file_bytes(const std::filesystem::path& file) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw InputError(error.message());
  if (size == 0) throw InputError("the file is empty");
  if (size > kMaxFileBytes) throw InputError("the file is larger than the limit of 1 GiB");
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::streamsize(size))) {
    throw InputError(std::generic_category().message(errno));
  }
  return bytes;
}

void check_size(int64_t width, int64_t height) {
  if (width <= Image::kMaxSide && height <= Image::kMaxSide && width * height <= Image::kMaxPixels)
    return;
  throw InputError(fmt::format("expected at most {} pixels a side and {} in all, found {}x{}",
                               Image::kMaxSide, Image::kMaxPixels, width, height));
}

template <class Sample>
cv::Mat over_white(const cv::Mat& bgra) {
  constexpr uint32_t kFull = std::numeric_limits<Sample>::max();
  cv::Mat_<cv::Vec<Sample, 3>> bgr(bgra.size());
  std::transform(bgra.begin<cv::Vec<Sample, 4>>(), bgra.end<cv::Vec<Sample, 4>>(), bgr.begin(),
                 [](const auto& pixel) {
                   const uint32_t alpha = pixel[3];
                   const auto blend = [&](uint32_t sample) {
                     return Sample((sample * alpha + kFull * (kFull - alpha) + kFull / 2) / kFull);
                   };
                   return cv::Vec<Sample, 3>(blend(pixel[0]), blend(pixel[1]), blend(pixel[2]));
                 });
  return bgr;
}

cv::Mat flatten(const cv::Mat& bgra) {
  cv::Mat plane;
  cv::extractChannel(bgra, plane, 3);
  if (cv::countNonZero(plane) > 0) {
    const cv::Mat bgr =
        bgra.depth() == CV_8U ? over_white<uint8_t>(bgra) : over_white<uint16_t>(bgra);
    // White strokes on a clear layer would vanish: their alpha is the picture.
    const bool vanished = cv::norm(~bgr, cv::NORM_INF) == 0 && cv::norm(~plane, cv::NORM_INF) > 0;
    return vanished ? plane : bgr;
  }
  cv::cvtColor(bgra, plane, cv::COLOR_BGRA2BGR);  // all zero: padding, as in a screenshot's BMP
  return plane;
}

cv::Mat decode(std::string bytes) {
  const PictureHeader header = read_picture_header(bytes);
  check_size(header.width, header.height);
  if (!header.complete) throw InputError("the file is cut short");

  // OpenCV either keeps alpha or applies the EXIF rotation.
  const int flags =
      header.has_exif ? cv::IMREAD_ANYCOLOR | cv::IMREAD_ANYDEPTH : cv::IMREAD_UNCHANGED;
  cv::Mat mat = cv::imdecode(cv::Mat(1, int(bytes.size()), CV_8U, bytes.data()), flags);
  if (mat.empty()) throw InputError("it is damaged, or no picture in a format that OpenCV reads");
  check_size(mat.cols, mat.rows);
  if ((mat.depth() != CV_8U && mat.depth() != CV_16U) || mat.channels() == 2) {
    throw InputError(fmt::format("expected grey or colour samples of 8 or 16 bits, found {}",
                                 cv::typeToString(mat.type())));
  }
  return mat.channels() == 4 ? flatten(mat) : mat;
}

}  // namespace

Image read_picture(const std::filesystem::path& file) {
  try {
    const auto mat = std::make_shared<cv::Mat>(decode(file_bytes(file)));
    return {.width = mat->cols,
            .height = mat->rows,
            .layout = mat->channels() == 1 ? Layout::grey : Layout::bgr,
            .depth = mat->depth() == CV_8U ? 8 : 16,
            .stride = ptrdiff_t(mat->step),
            .pixels = mat->data,
            .owner = mat};
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read {}: {}", file.string(), error.what()));
  } catch (const cv::Exception& error) {
    throw InputError(
        fmt::format("cannot read {}: OpenCV refuses it ({})", file.string(), error.err));
  }
}

bool can_write_picture(const std::filesystem::path& file) { return cv::haveImageWriter(file); }

void write_picture(const Image& image, const std::filesystem::path& file) {
  const std::string extension = file.extension();
  const bool holds_16_bits = ascii::is_one_of(extension, {".png", ".tif", ".tiff"});
  PixelConverter converter;
  cv::Mat mat = as_mat(holds_16_bits ? image : converter.eight_bit(image));
  if (image.layout != Layout::grey && image.layout != Layout::bgr) {
    cv::Mat bgr;
    copy_as_bgr(mat, image.layout, bgr);
    mat = bgr;
  }
  std::vector<uint8_t> bytes;
  if (!cv::imencode(extension, mat, bytes))
    throw Error(fmt::format("cannot encode {}", file.string()));
  AtomicFile out(file);
  out.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  out.commit();
}

}  // namespace radial::vision
