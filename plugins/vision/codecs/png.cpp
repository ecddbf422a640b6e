// PNG. libpng reads it. Its writer is bound to zlib, so ISA-L, which deflates several times as fast
// to much the same size, writes it.
#include <fmt/core.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <radial/error.hpp>
#include <span>

#include "plugins/common/ascii.hpp"
#include "plugins/common/grey.hpp"
#include "plugins/vision/codecs/codec.hpp"

namespace radial::vision {
namespace {

constexpr bool kSwapsBytes = std::endian::native == std::endian::little;  // PNG is big-endian

class PngReader {
 public:
  explicit PngReader(std::string_view file) : unread_(file) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, &unread_, take_bytes);
    // Our own limits are lower, and name the size.
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  }
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  StoredPicture read() {
    png_read_info(png_, info_);
    const png_uint_32 width = png_get_image_width(png_, info_);
    const png_uint_32 height = png_get_image_height(png_, info_);
    check_size(width, height);  // before libpng allocates its rows
    const Layout layout = choose_layout();
    const Image image = new_picture(width, height, layout, png_get_bit_depth(png_, info_));
    png_read_image(png_, rows_of(image).data());
    png_read_end(png_, info_);  // EXIF may follow the pixels

    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    png_get_eXIf_1(png_, info_, &size, &exif);
    return {image, std::string(exif, exif + size)};
  }

 private:
  // Only libpng knows whether it will heed a tRNS chunk, so it is asked what it will give.
  Layout choose_layout() {
    png_set_expand(png_);
    png_set_interlace_handling(png_);
    if (kSwapsBytes) png_set_swap(png_);
    // As in OpenCV, a grey picture's one transparent shade stays a shade: in a mask it is a class.
    if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_GRAY) {
      png_set_strip_alpha(png_);
    } else {
      png_set_gray_to_rgb(png_);
      png_set_bgr(png_);
    }
    png_read_update_info(png_, info_);
    const int channels = png_get_channels(png_, info_);
    if (channels == 1) return Layout::grey;
    return channels == 3 ? Layout::bgr : Layout::bgra;
  }

  static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > unread.size()) throw InputError(kCutShort);
    unread.remove_prefix(unread.copy(reinterpret_cast<char*>(bytes), count));
  }

  // The handler must not return. The exception unwinds libpng's frames as a longjmp would.
  [[noreturn]] static void fail(png_structp /*png*/, png_const_charp cause) {
    throw InputError(fmt::format("it is damaged ({})", cause));
  }

  // libpng warns only of what leaves the pixels whole, such as a bad colour profile.
  static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

  std::string_view unread_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignore);
  png_infop info_ = png_create_info_struct(png_);
};

StoredPicture decode_png(std::string_view file) { return PngReader(file).read(); }

bool writes_png(const std::string& extension) { return ascii::same_word(extension, ".png"); }

// A row in PNG's order: grey or RGB, with the high byte first.
template <size_t kSampleBytes>
void pack_row(const Image& image, int y, uint8_t* packed) {
  const uint8_t* pixel = image.row(y);
  const auto put = [&](size_t channel) {
    for (size_t i = 0; i < kSampleBytes; ++i)
      *packed++ = pixel[channel * kSampleBytes + (kSwapsBytes ? kSampleBytes - 1 - i : i)];
  };
  const size_t step = size_t(channel_count(image.layout)) * kSampleBytes;
  const uint8_t* end = pixel + image.row_bytes();
  if (image.layout == Layout::grey) {
    for (; pixel != end; pixel += kSampleBytes) put(0);
    return;
  }
  const size_t red = has_red_first(image.layout) ? 0 : 2;
  for (; pixel != end; pixel += step) {
    put(red);
    put(1);
    put(2 - red);
  }
}

// A zlib stream.
class Deflater {
 public:
  Deflater() {
    isal_deflate_init(stream_.get());
    stream_->gzip_flag = IGZIP_ZLIB;
    stream_->level = 1;
    stream_->level_buf = work_.get();
    stream_->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  }

  void add(std::span<uint8_t> bytes, bool last, std::string& deflated) {
    stream_->next_in = bytes.data();
    stream_->avail_in = uint32_t(bytes.size());
    stream_->end_of_stream = last ? 1 : 0;
    while (last ? stream_->internal_state.state != ZSTATE_END : stream_->avail_in > 0) {
      uint8_t piece[1 << 15];
      stream_->next_out = piece;
      stream_->avail_out = sizeof piece;
      if (isal_deflate(stream_.get()) != COMP_OK) throw Error("ISA-L cannot deflate it");
      deflated.append(reinterpret_cast<const char*>(piece), sizeof piece - stream_->avail_out);
    }
  }

 private:
  std::unique_ptr<isal_zstream> stream_ = std::make_unique_for_overwrite<isal_zstream>();
  std::unique_ptr<uint8_t[]> work_ =
      std::make_unique_for_overwrite<uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
};

bool is_black_and_white(std::span<const uint8_t> row) {
  uint8_t shades = 0;
  for (const uint8_t byte : row) shades |= uint8_t(byte + 1) & 0xFE;  // nothing for 0 and 255
  return shades == 0;
}

// Each row follows a byte that names its filter. A row of an edge map deflates best as it is; a
// photo's, as the difference from the row above.
void add_filtered(std::span<const uint8_t> row, std::span<const uint8_t> above,
                  std::vector<uint8_t>& band) {
  const bool as_it_is = is_black_and_white(row);
  band.push_back(as_it_is ? PNG_FILTER_VALUE_NONE : PNG_FILTER_VALUE_UP);
  const auto added = band.insert(band.end(), row.begin(), row.end());
  if (!as_it_is) std::ranges::transform(row, above, added, std::minus<uint8_t>());
}

std::string deflated_rows(const Image& image) {
  constexpr size_t kBandBytes = 1 << 18;  // stays in the cache
  const size_t channels = image.layout == Layout::grey ? 1 : 3;
  std::vector<uint8_t> row(size_t(image.width) * channels * size_t(image.depth / 8));
  std::vector<uint8_t> above(row.size());
  std::vector<uint8_t> band;
  band.reserve(kBandBytes + 1 + row.size());
  Deflater deflater;
  std::string deflated;
  for (int y = 0; y < image.height; ++y) {
    (image.depth == 8 ? pack_row<1> : pack_row<2>)(image, y, row.data());
    add_filtered(row, above, band);
    row.swap(above);
    const bool last = y + 1 == image.height;
    if (band.size() < kBandBytes && !last) continue;
    deflater.add(band, last, deflated);
    band.clear();
  }
  return deflated;
}

std::string big_endian(size_t value) {
  std::string bytes(4, '\0');
  png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), png_uint_32(value));
  return bytes;
}

void add_chunk(std::string& file, std::string_view type, std::string_view data) {
  file += big_endian(data.size());
  const size_t start = file.size();
  file.append(type).append(data);
  file += big_endian(
      crc32_gzip_refl(0, reinterpret_cast<const uint8_t*>(&file[start]), file.size() - start));
}

std::string encode_png(const Image& image, const std::string& /*extension*/) {
  std::string header = big_endian(size_t(image.width)) + big_endian(size_t(image.height));
  header += {char(image.depth),
             char(image.layout == Layout::grey ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB),
             PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE, PNG_INTERLACE_NONE};
  std::string file(kPngCodec.signature);
  add_chunk(file, "IHDR", header);
  add_chunk(file, "IDAT", deflated_rows(image));
  add_chunk(file, "IEND", {});
  return file;
}

}  // namespace

const Codec kPngCodec{"\x89PNG\r\n\x1A\n", decode_png, writes_png, encode_png};

}  // namespace radial::vision
