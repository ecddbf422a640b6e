#include "plugins/vision/picture_header.hpp"

namespace radial::vision {
namespace {

size_t big_endian(std::string_view bytes) {
  size_t value = 0;
  for (const char byte : bytes) value = value << 8 | uint8_t(byte);
  return value;
}

// Segments are skipped whole, since an EXIF thumbnail has an end marker of its own.
PictureHeader walk_jpeg(std::string_view file) {
  PictureHeader header{.complete = false};
  for (size_t at = 2; (at = file.find('\xFF', at)) < file.size() - 1;) {
    const auto marker = uint8_t(file[at + 1]);
    if (marker == 0xD9) {
      header.complete = true;
      break;
    }
    const bool has_no_segment =
        marker <= 0x01 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD8);
    if (has_no_segment) {
      ++at;
      continue;
    }
    const std::string_view segment = file.substr(at + 2, big_endian(file.substr(at + 2, 2)));
    const bool starts_frame =
        marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (starts_frame && segment.size() >= 7) {
      header.height = int64_t(big_endian(segment.substr(3, 2)));
      header.width = int64_t(big_endian(segment.substr(5, 2)));
    }
    header.has_exif |= marker == 0xE1;
    at += 2 + segment.size();
  }
  return header;
}

PictureHeader walk_png(std::string_view file) {
  constexpr size_t kFraming = 12;  // a chunk's length, type and CRC
  PictureHeader header{.complete = false};
  for (size_t at = 8; at + kFraming <= file.size() && !header.complete;) {
    const std::string_view type = file.substr(at + 4, 4);
    const size_t length = big_endian(file.substr(at, 4));
    if (const std::string_view data = file.substr(at + 8, length);
        type == "IHDR" && data.size() >= 8) {
      header.width = int64_t(big_endian(data.substr(0, 4)));
      header.height = int64_t(big_endian(data.substr(4, 4)));
    }
    header.has_exif |= type == "eXIf";
    header.complete = type == "IEND";
    at += kFraming + length;
  }
  return header;
}

}  // namespace

PictureHeader read_picture_header(std::string_view file) {
  if (file.starts_with("\xFF\xD8")) return walk_jpeg(file);
  if (file.starts_with("\x89PNG\r\n\x1A\n")) return walk_png(file);
  return {};
}

}  // namespace radial::vision
