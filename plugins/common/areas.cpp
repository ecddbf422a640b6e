#include "plugins/common/areas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plugins/common/mask.hpp"

namespace radial {

Mark frame_mark(const Step& step) {
  Mark mark{.index = step.number(), .label = step.item().label, .group = step.item().group};
  if (step.time.start) mark.time = double(*step.time.start) / 1e9;
  return mark;
}

Rect area_in_frame(const Step& step, const Image& image, const Rect& rect) {
  const Image& frame = step.frame() != nullptr ? *step.frame() : image;
  const Rect field = image.field.width > 0 ? image.field : Rect{0, 0, frame.width, frame.height};
  const auto across = [&](int64_t x) { return field.x + int(x * field.width / image.width); };
  const auto down = [&](int64_t y) { return field.y + int(y * field.height / image.height); };
  return {across(rect.x), down(rect.y), std::max(1, across(rect.x + rect.width) - across(rect.x)),
          std::max(1, down(rect.y + rect.height) - down(rect.y))};
}

void label_by_mask(const Step& step, const Image& mask, Origins& rows) {
  const Image* frame = step.frame();
  if (frame == nullptr || rows.areas.size() != rows.rows())
    throw UsageError("a mask can label only rows that come from a picture");
  if (mask.width != frame->width || mask.height != frame->height) {
    throw InputError(fmt::format("expected a mask of {}x{}, found {}x{}", frame->width,
                                 frame->height, mask.width, mask.height));
  }
  static const Symbol good(kGoodLabel);
  static const Symbol defect(kDefectLabel);
  const MaskReader reader(mask);
  for (size_t row = 0; row < rows.rows(); ++row) {
    const Rect& area = rows.areas[row];
    int64_t marked = 0;
    for (int y = area.y; y < area.y + area.height; ++y) {
      marked += std::count_if(mask.row(y) + area.x, mask.row(y) + area.x + area.width,
                              [&](uint8_t pixel) { return reader.marked(pixel); });
    }
    const bool is_defect = 50 * marked >= int64_t{area.width} * area.height;
    rows.marks[row].label = is_defect ? defect : marked == 0 ? good : Symbol();
  }
}

}  // namespace radial
