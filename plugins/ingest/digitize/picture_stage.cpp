#include "plugins/ingest/digitize/picture_stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plugins/common/areas.hpp"

namespace radial::ingest {

void PictureStage::prepare() const {
  if (!crop_.given()) return;
  if (crop_->size() == 4 &&
      std::ranges::all_of(*crop_, [](double side) { return side == std::trunc(side); }))
    return;
  throw UsageError("crop: expected four whole numbers, X,Y,WIDTH,HEIGHT");
}

void PictureStage::negotiate() {
  hw::Vcd* trace = host_.backend.hardware() ? host_.clock.start_trace() : nullptr;
  if (trace != nullptr) interface_.probe(*(meter_.vcd = trace));
  host_.out.set_format(host_.in.format());
}

Rect PictureStage::used_part(const Image& image) const {
  Rect crop{0, 0, image.width, image.height};
  if (crop_.given())
    crop = {int((*crop_)[0]), int((*crop_)[1]), int((*crop_)[2]), int((*crop_)[3])};
  if (crop.x + crop.width > image.width || crop.y + crop.height > image.height) {
    throw InputError(fmt::format("crop={} reaches outside the picture of {}x{}", *crop_.text(),
                                 image.width, image.height));
  }
  if (crop.width < bin() || crop.height < bin()) {
    throw InputError(fmt::format("expected at least {0}x{0} pixels, found {1}x{2}", bin(),
                                 crop.width, crop.height));
  }
  return {crop.x, crop.y, crop.width - crop.width % bin(), crop.height - crop.height % bin()};
}

void PictureStage::process(Step& step) {
  const Image& image = step.read<Image>(host_.in);
  const Rect used = used_part(image);
  Image& out = step.write_image(host_.out, used.width / bin(), used.height / bin());
  out.field = area_in_frame(step, image, used);
  Image part = converter_.eight_bit(image);
  if (host_.backend.hardware()) return clock_frame(part, used, out);
  part.pixels = part.row(used.y) + ptrdiff_t{used.x} * channel_count(part.layout);
  part.width = used.width;
  part.height = used.height;
  sum_blocks(converter_.grey(part), out);
}

void PictureStage::sum_blocks(const Image& grey, Image& out) {
  const int side = bin();
  // With a 24-bit reciprocal the quotient of any sum of up to 256 bytes is exact.
  const uint64_t reciprocal = ((1U << 24) + uint32_t(side * side) - 1) / uint32_t(side * side);
  for (int y = 0; y < out.height; ++y) {
    if (side == 1) {
      std::copy_n(grey.row(y), out.width, out.row(y));
      continue;
    }
    column_sums_.assign(grey.row(y * side), grey.row(y * side) + grey.width);
    for (int below = 1; below < side; ++below) {
      std::transform(column_sums_.begin(), column_sums_.end(), grey.row(y * side + below),
                     column_sums_.begin(), std::plus());
    }
    const uint16_t* block = column_sums_.data();
    for (uint8_t& pixel : std::span(out.row(y), size_t(out.width))) {
      pixel = uint8_t(
          std::accumulate(block, block + side, uint32_t(side * side / 2)) * reciprocal >> 24);
      block += side;
    }
  }
}

void PictureStage::clock_frame(const Image& image, const Rect& used, Image& out) {
  interface_ =
      hw::sensor::PixelInterface({uint32_t(image.width), uint32_t(used.x), uint32_t(used.y),
                                  uint32_t(out.width), uint32_t(out.height), uint32_t(bin())});
  memory_bytes_ = std::max(memory_bytes_, interface_.memory_bytes());
  uint8_t* next = out.pixels;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      interface_.tick({true, rgb_at(image, x, y)});
      meter_.count_tick();
      if (interface_.out().valid) *next++ = interface_.out().data;
    }
  }
}

void PictureStage::export_c(CStage& /*stage*/) const {
  throw Error("cropping and binning have no portable C");
}

void PictureStage::report(Report& report) const {
  if (meter_.cycles == 0) return;
  report.hardware = {.cycles = meter_.cycles,
                     .clock_hz = host_.clock.hertz(),
                     .latency_cycles = 1,
                     .gates = hw::sensor::PixelInterface::kGates,
                     .memory_bytes = memory_bytes_};
}

}  // namespace radial::ingest
