#include "plugins/rbfnn/detect/planes.hpp"

#include <algorithm>
#include <memory>

namespace radial::rbfnn {
namespace {

constexpr int kLineBytes = 64;
constexpr int kPadding = kLineBytes / sizeof(int16_t);
static_assert(RBFNN_MAX_REACH <= kPadding);

enum SpareRow { kZeroRow, kColumnRow, kSpareRows };

}  // namespace

void PaddedRows::resize(int width, int count) {
  pitch_ = whole_blocks(width) + 2 * kPadding;
  memory_.resize(std::max<size_t>(memory_.size(), pitch_ * count + kPadding));
  void* start = memory_.data();
  size_t room = kLineBytes;
  first_ = static_cast<int16_t*>(std::align(kLineBytes, 0, start, room)) + kPadding;
}

void Planes::start(const FilterKernels& kernels, const rbfnn_front& front,
                   const rbfnn_image& image) {
  kernels_ = &kernels;
  stage_ = &rbfnn_stages[front.stage];
  front_ = front;
  image_ = image;
  schedule_ = rbfnn_schedule_of(stage_);
  int count = kSpareRows;
  deferred_ = (1U << (stage_->plane_count - 1)) - 1;
  for (int p = 0; p < stage_->plane_count; ++p) {
    deferred_ &= ~(1U << stage_->planes[p].source);
    rings_[p] = {.first_row = count};
    count += schedule_.depth[p];
  }
  rows_.resize(image.width, count);
  std::fill_n(rows_[kZeroRow] - 1, image.width + 2, 0);
  for (y_ = -1 - schedule_.lead[0]; y_ < -1;) next_row();
}

void Planes::next_row() {
  ++y_;
  for (int p = 0; p < stage_->plane_count; ++p) {
    const int y = y_ + schedule_.lead[p];
    if (y < 0 || y >= image_.height || is_deferred(p)) continue;
    Ring& ring = rings_[p];
    ring.newest_y = y;
    if (++ring.newest_slot == schedule_.depth[p]) ring.newest_slot = 0;
    int16_t* out = rows_[ring.first_row + ring.newest_slot];
    if (p == 0) {
      blur(y, out);
    } else {
      kernels_->filter(stage_->planes[p], window_at(stage_->planes[p], y), image_.width,
                       rows_[kColumnRow], out);
    }
    const bool zero_outside = stage_->planes[p].filter == RBFNN_SOBEL;
    std::fill_n(out - RBFNN_MAX_REACH, RBFNN_MAX_REACH, int16_t(zero_outside ? 0 : out[0]));
    std::fill_n(out + image_.width, RBFNN_MAX_REACH,
                int16_t(zero_outside ? 0 : out[image_.width - 1]));
  }
}

void Planes::blur(int y, int16_t* out) {
  BlurRows rows;
  for (int i = 0; i < 5; ++i) {
    rows[i] = image_.pixels + rbfnn_mirror(y + i - 2, image_.height) * image_.stride;
  }
  rows[5] = image_.pixels + std::min(y + 3, image_.height - 1) * image_.stride;
  kernels_->blur(rows, image_.width, front_, rows_[kColumnRow], out);
}

WindowRows Planes::window_at(rbfnn_plane plane, int y) const {
  WindowRows rows{ring_row(plane.source, y - plane.reach), ring_row(plane.source, y),
                  ring_row(plane.source, y + plane.reach)};
  if (plane.filter == RBFNN_RIDGE && y == 0) rows[0] = rows_[kZeroRow];
  if (plane.filter == RBFNN_RIDGE && y == image_.height - 1) rows[2] = rows_[kZeroRow];
  return rows;
}

}  // namespace radial::rbfnn
