#include "tests/plugins/vision/made_files.hpp"

#include <png.h>
#include <zlib.h>

#include <cstdio>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
// clang-format off: it needs <cstdio> first.
#include <jpeglib.h>
// clang-format on

namespace radial::test {
namespace {

std::string number(size_t value, int bytes, bool big_endian = true) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += char(value >> 8 * (big_endian ? bytes - 1 - i : i));
  return text;
}

}  // namespace

std::string make_jpeg(const cv::Mat& bgr, const JpegKind& kind) {
  constexpr J_COLOR_SPACE kStored[] = {JCS_GRAYSCALE, JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK};
  const bool has_inks = kind.colours >= JpegKind::Colours::cmyk;
  cv::Mat pixels = bgr;
  if (has_inks) {
    cv::Mat black;
    cv::cvtColor(bgr, black, cv::COLOR_BGR2GRAY);
    cv::merge(std::vector{bgr, black}, pixels);
  }
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&jpeg);
  JOCTET* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg.image_width = JDIMENSION(pixels.cols);
  jpeg.image_height = JDIMENSION(pixels.rows);
  jpeg.input_components = pixels.channels();
  jpeg.in_color_space = has_inks ? JCS_CMYK : JCS_EXT_BGR;
  jpeg_set_defaults(&jpeg);
  jpeg_set_colorspace(&jpeg, kStored[size_t(kind.colours)]);
  jpeg.comp_info[0].h_samp_factor = kind.subsampling.width;
  jpeg.comp_info[0].v_samp_factor = kind.subsampling.height;
  if (has_inks) jpeg.comp_info[3].h_samp_factor = jpeg.comp_info[3].v_samp_factor = 1;
  jpeg.restart_interval = kind.restart_interval;
  if (kind.progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < pixels.rows; ++y) {
    JSAMPROW row = pixels.ptr(y);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::string file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

std::string make_png(cv::Size size, const PngKind& kind) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp from, png_bytep bytes, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, png_uint_32(size.width), png_uint_32(size.height), kind.depth,
               kind.colour_type, int{kind.interlaced}, PNG_COMPRESSION_TYPE_BASE,
               PNG_FILTER_TYPE_BASE);

  cv::Mat_<uint8_t> rows(size.height, int(png_get_rowbytes(png, info)));
  cv::Mat_<uint8_t> table(4, 256);  // a palette, then its alphas
  cv::RNG random(1);
  random.fill(rows, cv::RNG::UNIFORM, 0, 256);
  random.fill(table, cv::RNG::UNIFORM, 0, 256);
  rows.row(0) = 0;  // the transparent colour
  const int entries = kind.colour_type == PNG_COLOR_TYPE_PALETTE ? 1 << kind.depth : 0;
  if (entries > 0) png_set_PLTE(png, info, table.ptr<png_color>(), entries);
  const png_color_16 black{};
  if (kind.has_trns)
    png_set_tRNS(png, info, table.ptr(3), entries / 2, entries > 0 ? nullptr : &black);

  png_write_info(png, info);
  for (int passes = png_set_interlace_handling(png); passes > 0; --passes) {
    for (int y = 0; y < size.height; ++y) png_write_row(png, rows.ptr(y));
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

std::string with_segment(std::string jpeg, int marker, const std::string& data) {
  return jpeg.insert(2, number(0xFF00U | size_t(marker), 2) + number(data.size() + 2, 2) + data);
}

std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return number(data.size(), 4) + body +
         number(crc32(0, reinterpret_cast<const Bytef*>(body.data()), uInt(body.size())), 4);
}

std::string with_chunk(std::string png, const std::string& type, const std::string& data) {
  constexpr size_t kHeaderEnd = 33;
  return png.insert(kHeaderEnd, png_chunk(type, data));
}

std::string exif_orientation(int orientation, bool big_endian) {
  const auto field = [&](size_t value, int bytes) { return number(value, bytes, big_endian); };
  return (big_endian ? "MM" : "II") + field(42, 2) + field(8, 4) + field(1, 2) + field(0x112, 2) +
         field(3, 2) + field(1, 4) + field(size_t(orientation), 2) + field(0, 2) + field(0, 4);
}

std::string encoded(const std::string& extension, const cv::Mat& picture) {
  std::vector<uint8_t> bytes;
  cv::imencode(extension, picture, bytes);
  return {bytes.begin(), bytes.end()};
}

}  // namespace radial::test
