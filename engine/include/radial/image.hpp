#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace radial {

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Rect&) const = default;
};

enum class Layout : uint8_t { grey, bgr, rgb, bgra, rgba };

constexpr int channel_count(Layout layout) {
  if (layout == Layout::grey) return 1;
  return layout == Layout::bgr || layout == Layout::rgb ? 3 : 4;
}

/// A view of pixels. Copying it copies no pixel, and nothing may be read past a row's end.
struct Image {
  static constexpr int kMaxSide = 65'535;
  static constexpr int64_t kMaxPixels = int64_t{1} << 28;

  int width = 0;
  int height = 0;
  Layout layout = Layout::grey;
  int depth = 8;         ///< Bits a sample: 8, or 16 in the host's byte order.
  ptrdiff_t stride = 0;  ///< Bytes from one row to the next.
  uint8_t* pixels = nullptr;
  std::shared_ptr<void> owner;  ///< Keeps the pixels alive. Null for a caller's borrowed frame.
  Rect field;                   ///< After a crop, the part of the source's frame that this shows.

  size_t row_bytes() const { return size_t(width) * channel_count(layout) * (depth / 8); }
  const uint8_t* row(int y) const { return pixels + y * stride; }
  uint8_t* row(int y) { return pixels + y * stride; }
};

/// Hands out 8-bit images with packed rows, and reuses each buffer once nobody holds it.
class ImagePool {
 public:
  /// The pixels are not cleared. Throws InputError past Image's limits.
  Image take(int width, int height, Layout layout = Layout::grey);

 private:
  struct Buffer {
    std::shared_ptr<void> memory;
    size_t bytes = 0;
  };
  std::vector<Buffer> buffers_;
};

}  // namespace radial
