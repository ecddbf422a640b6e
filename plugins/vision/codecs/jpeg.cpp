// JPEG, through libjpeg-turbo. Its TurboJPEG interface would not say which warnings arose.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <radial/error.hpp>
// clang-format off: these need <cstdio> first, and each other in this order.
#include <jerror.h>
#include <jpeglib.h>
// clang-format on

#include "plugins/common/ascii.hpp"
#include "plugins/common/grey.hpp"
#include "plugins/vision/codecs/codec.hpp"

namespace radial::vision {
namespace {

// libjpeg's handlers must not return. The exception unwinds its frames as a longjmp would.
[[noreturn]] void throw_jpeg_error(j_common_ptr jpeg) {
  if (jpeg->err->msg_code == JWRN_JPEG_EOF) throw InputError(kCutShort);
  char text[JMSG_LENGTH_MAX];
  jpeg->err->format_message(jpeg, text);
  if (!jpeg->is_decompressor) throw Error(text);
  if (jpeg->err->msg_code == JWRN_EXTRANEOUS_DATA) {
    throw InputError(fmt::format(
        "it is damaged ({}); if it looks right in a viewer, write it again with jpegtran -copy all",
        text));
  }
  throw InputError(fmt::format("it is damaged, or an unusual kind of JPEG ({})", text));
}

// Bytes left over after coded pixels are the commonest sign of damage: the decoder lost its step
// and finished early, mostly by a dozen bytes or more. Cameras leave a few bytes, or repeat one.
bool is_padding(const jpeg_decompress_struct& jpeg, int count) {
  if (jpeg.input_scan_number == 0) return true;  // among the headers
  // With restart markers, libjpeg's count may add up several intervals.
  if (count <= (jpeg.restart_interval > 0 ? 32 : 10)) return true;
  constexpr int kReadAhead = 8;  // the count may include what was read with the last pixels
  const JOCTET* marker = jpeg.src->next_input_byte;
  return std::all_of(marker - (count - kReadAhead), marker,
                     [&](JOCTET byte) { return byte == marker[-1]; });
}

bool is_harmless(j_common_ptr jpeg) {
  switch (jpeg->err->msg_code) {
    case JWRN_ADOBE_XFORM:
    case JWRN_JFIF_MAJOR:
    case JWRN_NOT_SEQUENTIAL:  // fields that a baseline file does not use
      return true;
    case JWRN_EXTRANEOUS_DATA:
      return is_padding(*reinterpret_cast<j_decompress_ptr>(jpeg), jpeg->err->msg_parm.i[0]);
    default:
      return false;
  }
}

template <class State>
class Libjpeg : public State {
 public:
  Libjpeg() : State{} {
    this->err = jpeg_std_error(&errors_);
    errors_.error_exit = throw_jpeg_error;
    errors_.emit_message = [](j_common_ptr jpeg, int level) {
      const bool is_warning = level < 0;
      if (is_warning && !is_harmless(jpeg)) throw_jpeg_error(jpeg);
    };
  }
  ~Libjpeg() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State*>(this))); }
  Libjpeg(const Libjpeg&) = delete;
  Libjpeg& operator=(const Libjpeg&) = delete;

 private:
  jpeg_error_mgr errors_{};
};

std::string exif_among(jpeg_saved_marker_ptr segment) {
  constexpr std::string_view kName{"Exif\0\0", 6};
  for (; segment != nullptr; segment = segment->next) {
    const std::string_view data(reinterpret_cast<const char*>(segment->data), segment->data_length);
    if (data.size() > kName.size() && data.starts_with(kName.substr(0, 5)))
      return std::string(data.substr(kName.size()));
  }
  return {};
}

// The inks are stored inverted, as Adobe does. The rounding is OpenCV's.
Image inks_to_bgr(const Image& cmyk) {
  Image bgr = new_picture(cmyk.width, cmyk.height, Layout::bgr);
  const size_t count = size_t(cmyk.width) * size_t(cmyk.height);
  for (size_t i = 0; i < count; ++i) {
    const uint8_t* inks = cmyk.pixels + 4 * i;
    for (size_t ink = 0; ink < 3; ++ink)
      bgr.pixels[3 * i + 2 - ink] = uint8_t(inks[3] - ((255 - inks[ink]) * inks[3] >> 8));
  }
  return bgr;
}

J_COLOR_SPACE colour_space_of(Layout layout) {
  if (layout == Layout::grey) return JCS_GRAYSCALE;
  if (channel_count(layout) == 3) return has_red_first(layout) ? JCS_EXT_RGB : JCS_EXT_BGR;
  return has_red_first(layout) ? JCS_EXT_RGBX : JCS_EXT_BGRX;
}

StoredPicture decode_jpeg(std::string_view file) {
  Libjpeg<jpeg_decompress_struct> jpeg;
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const JOCTET*>(file.data()), file.size());
  jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
  jpeg_read_header(&jpeg, TRUE);
  std::string exif = exif_among(jpeg.marker_list);

  const bool has_inks = jpeg.num_components == 4;
  const Layout layout = jpeg.num_components == 1 ? Layout::grey : Layout::bgr;
  Image image = new_picture(jpeg.image_width, jpeg.image_height, has_inks ? Layout::bgra : layout);
  jpeg.out_color_space = has_inks ? JCS_CMYK : colour_space_of(layout);
  jpeg_start_decompress(&jpeg);
  std::vector<JSAMPROW> rows = rows_of(image);
  while (const JDIMENSION left = jpeg.output_height - jpeg.output_scanline)
    jpeg_read_scanlines(&jpeg, &rows[jpeg.output_scanline], left);
  jpeg_finish_decompress(&jpeg);
  return {has_inks ? inks_to_bgr(image) : image, std::move(exif)};
}

bool writes_jpeg(const std::string& extension) {
  return ascii::is_one_of(extension, {".jpg", ".jpeg", ".jpe"});
}

std::string encode_jpeg(const Image& given, const std::string& /*extension*/) {
  constexpr int kQuality = 95;
  PixelConverter converter;
  const Image image = converter.eight_bit(given);
  Libjpeg<jpeg_compress_struct> jpeg;
  jpeg_create_compress(&jpeg);
  jpeg.image_width = JDIMENSION(image.width);
  jpeg.image_height = JDIMENSION(image.height);
  jpeg.input_components = channel_count(image.layout);
  jpeg.in_color_space = colour_space_of(image.layout);
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, kQuality, TRUE);

  JOCTET first[1024];  // holds the headers; libjpeg moves to a buffer of its own once it is full
  JOCTET* bytes = first;
  unsigned long size = sizeof first;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg_start_compress(&jpeg, TRUE);
  jpeg_write_scanlines(&jpeg, rows_of(image).data(), jpeg.image_height);
  jpeg_finish_compress(&jpeg);
  const std::unique_ptr<JOCTET, void (*)(void*)> grown(bytes == first ? nullptr : bytes, std::free);
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace

const Codec kJpegCodec{"\xFF\xD8\xFF", decode_jpeg, writes_jpeg, encode_jpeg};

}  // namespace radial::vision
