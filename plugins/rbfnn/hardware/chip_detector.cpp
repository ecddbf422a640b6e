#include "plugins/rbfnn/hardware/chip_detector.hpp"

#include <algorithm>

#include "hwblocks/rbfnn/cost.hpp"
#include "plugins/rbfnn/hardware/chip_config.hpp"

namespace radial::rbfnn {

ChipDetector::ChipDetector(const rbfnn_model& model, int lanes, bool skip_flat, ChipUsage& usage,
                           hw::Vcd* trace)
    : model_(model),
      lanes_(lanes),
      chip_(chip_config(model, lanes, skip_flat)),
      usage_(usage),
      trace_(trace) {
  if (trace_ != nullptr) chip_.probe(*trace_);
}

void ChipDetector::detect(const rbfnn_image& image, OutputMap out) {
  const hw::rbfnn::FrameSize size{image.width, image.height};
  const uint8_t flip = model_.invert ? 255 : 0;
  chip_.start_frame(size);
  hw::rbfnn::Position next;
  hw::Stream<uint8_t> pixel{true, image.pixels[0]};
  int64_t cycles = 0;
  int64_t last_pixel_cycle = 0;
  for (int64_t awaited = size.pixels(); awaited > 0; ++cycles) {
    const auto [pixel_taken, result] = chip_.tick(pixel);
    if (pixel_taken) {
      next.advance(size);
      pixel.valid = next.y < size.height;
      if (pixel.valid) pixel.data = image.pixels[next.y * image.stride + next.x];
      last_pixel_cycle = cycles;
    }
    if (result.valid) {
      out.row(result.data.position.y)[result.data.position.x] = result.data.value ^ flip;
      --awaited;
    }
    if (trace_ != nullptr) trace_->sample();
  }
  account(image.width, cycles, cycles - last_pixel_cycle);
}

void ChipDetector::account(int width, int64_t cycles, int64_t latency) {
  const auto raise = [](int64_t& most, int64_t value) { most = std::max(most, value); };
  ++usage_.frames;
  usage_.cycles += cycles;
  usage_.counters += chip_.counters();
  raise(usage_.slowest_frame_cycles, cycles);
  raise(usage_.latency_cycles, latency);
  raise(usage_.line_buffer_bits, chip_.line_buffer_bits());
  raise(usage_.frame_memory_bits, chip_.frame_memory_bits());
  raise(usage_.gates,
        hw::rbfnn::core_gates(shape_of(model_.network), lanes_) +
            hw::rbfnn::input_stage_gates(rbfnn_stages[model_.front.stage].plane_count) +
            (model_.binary ? hw::rbfnn::hysteresis_gates(width) : 0));
}

}  // namespace radial::rbfnn
