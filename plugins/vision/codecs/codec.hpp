// Between the bytes of a picture file and its pixels.
#pragma once

#include <cstdint>
#include <radial/image.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace radial::vision {

/// A picture as its file holds it.
struct StoredPicture {
  Image image;       ///< Grey, BGR or BGRA. It owns its pixels.
  std::string exif;  ///< From the TIFF header on; empty if the file has none.
};

/// A codec prints nothing, and may be called on several threads at once.
struct Codec {
  std::string_view signature;  ///< What its files start with.
  /// Throws InputError for a file that is damaged, or that is too large by its header.
  StoredPicture (*decode)(std::string_view file);
  /// Whether it writes files with this extension, such as ".png".
  bool (*writes)(const std::string& extension);
  /// Leaves a fourth channel out, and keeps 16 bits if the format can.
  std::string (*encode)(const Image& image, const std::string& extension);
};

extern const Codec kJpegCodec;
extern const Codec kPngCodec;

constexpr const char* kCutShort = "the file is cut short";

bool within_limits(int64_t width, int64_t height);
/// Throws InputError past Image's limits.
void check_size(int64_t width, int64_t height);
[[noreturn]] void refuse_size(std::string_view found);

/// Packed rows, not cleared. Checks the size first.
Image new_picture(int64_t width, int64_t height, Layout layout, int depth = 8);

/// Where each row starts, as C libraries take a picture.
std::vector<uint8_t*> rows_of(Image image);

}  // namespace radial::vision
