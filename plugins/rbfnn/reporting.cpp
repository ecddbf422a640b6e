#include "plugins/rbfnn/reporting.hpp"

#include <fmt/core.h>

#include "hwblocks/rbfnn/cost.hpp"
#include "plugins/rbfnn/hardware/chip_config.hpp"

namespace radial::rbfnn {
namespace {

int64_t bytes_for(int64_t bits) { return (bits + 7) / 8; }

}  // namespace

void report_model(const rbfnn_model& model, Report& report) {
  const rbfnn_network& network = model.network;
  report.add("network", fmt::format("{}-{}-1", network.input_count, network.unit_count));
  report.add("units", network.unit_count);
}

void report_training(const Trained& trained, Report& report) {
  report.add("training_f1", trained.f1);
  report.add("tolerance", trained.tolerance, "pixels");
  const std::string match =
      trained.tolerance == 0 ? "pixel for pixel" : fmt::format("within {} px", trained.tolerance);
  report.summary.push_back(fmt::format("F1 {:.3f} on the training images, {}", trained.f1, match));
}

void report_chip(const ChipUsage& usage, double clock_hz, Report& report) {
  const int64_t line_bytes = bytes_for(usage.line_buffer_bits);
  const int64_t frame_bytes = bytes_for(usage.frame_memory_bits);
  report.hardware = {usage.cycles, clock_hz, usage.latency_cycles, usage.gates,
                     line_bytes + frame_bytes};
  if (usage.frames == 0) return;
  report.add("frames_per_second", clock_hz * double(usage.frames) / double(usage.cycles));
  report.add("slowest_frames_per_second", clock_hz / double(usage.slowest_frame_cycles));
  report.add("line_buffer_bytes", line_bytes);
  report.add("frame_memory_bytes", frame_bytes);
  report.add("windows_scored", usage.counters.scored);
  report.add("windows_skipped", usage.counters.skipped);
  report.add("stalled_cycles", usage.counters.stalled_cycles);
  report.add("hysteresis_cycles", usage.counters.sweep_cycles);
}

void report_chip_learning(const ChipRules::Cycles& cycles, const rbfnn_network& network,
                          double clock_hz, Report& report) {
  const hw::rbfnn::Shape shape = shape_of(network);
  report.hardware = {.cycles = cycles.kmeans + cycles.weights,
                     .clock_hz = clock_hz,
                     .gates = hw::rbfnn::core_gates(shape, 1) + hw::rbfnn::learning_gates(shape)};
  report.add("kmeans_cycles", cycles.kmeans);
  report.add("weight_update_cycles", cycles.weights);
}

}  // namespace radial::rbfnn
