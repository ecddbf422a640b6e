#include "radial/image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "engine/core/image.hpp"
#include "engine/core/pooling.hpp"
#include "radial/error.hpp"

namespace radial {
namespace {

constexpr std::align_val_t kCacheLine{64};

}  // namespace

void check_image_size(int width, int height) {
  if (width < 1 || height < 1 || width > Image::kMaxSide || height > Image::kMaxSide ||
      int64_t{width} * height > Image::kMaxPixels) {
    throw InputError(fmt::format(
        "expected a picture of 1 to {} pixels a side and at most {} in all, found {}x{}",
        Image::kMaxSide, Image::kMaxPixels, width, height));
  }
}

Image ImagePool::take(int width, int height, Layout layout) {
  check_image_size(width, height);
  Image image{.width = width, .height = height, .layout = layout};
  image.stride = ptrdiff_t(image.row_bytes());
  const size_t bytes = image.row_bytes() * size_t(height);

  auto buffer = std::ranges::find_if(buffers_, is_unshared<void>, &Buffer::memory);
  if (buffer == buffers_.end()) {
    if (buffers_.size() == kMostPooled) buffers_.erase(buffers_.begin());
    buffer = buffers_.emplace(buffers_.end());
  }
  if (buffer->bytes < bytes) {
    *buffer = {{::operator new(bytes, kCacheLine),
                [](void* memory) { ::operator delete(memory, kCacheLine); }},
               bytes};
  }
  image.owner = buffer->memory;
  image.pixels = static_cast<uint8_t*>(image.owner.get());
  return image;
}

}  // namespace radial
