#include "plugins/rbfnn/export_rtl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "embedded/kRbfnnRtl.hpp"
#include "plugins/common/rtl_design.hpp"
#include "plugins/rbfnn/train/examples.hpp"

namespace radial::rbfnn {
namespace {

using GoldenSamples = std::set<std::array<uint8_t, RBFNN_MAX_INPUTS>>;

/// Each takes the bench a frame of pulses.
constexpr size_t kMostPictureSamples = 2000;

void add_picture_samples(const rbfnn_front& front, const Image& grey, GoldenSamples& samples) {
  scan_rows(front, {grey.pixels, grey.width, grey.height, grey.stride},
            [&](const rbfnn_scan& scan, int /*y*/) {
              for (int x = 0; x < grey.width; ++x) {
                GoldenSamples::value_type sample{};
                if (rbfnn_scan_inputs(&scan, x, sample.data()) != 0) samples.insert(sample);
              }
            });
}

/// A spread of the pictures' windows, and lines from each centre to the others, along which every
/// unit's weight and width count.
GoldenSamples golden_samples(const rbfnn_model& model, const Golden& golden) {
  GoldenSamples samples;
  for (const Packet& packet : golden.inputs) {
    add_picture_samples(model.front, std::get<Image>(packet), samples);
  }
  const size_t stride = samples.size() / kMostPictureSamples + 1;
  std::erase_if(samples,
                [stride, seen = size_t{0}](const auto&) mutable { return seen++ % stride != 0; });

  constexpr int kSteps = 8;
  const std::span units(model.network.units, model.network.unit_count);
  for (const rbfnn_unit& from : units) {
    for (const rbfnn_unit& to : units) {
      for (int step = 0; step <= kSteps / 2; ++step) {
        GoldenSamples::value_type sample{};
        std::ranges::transform(from.centre, to.centre, sample.begin(),
                               [step](int a, int b) { return a + (b - a) * step / kSteps; });
        samples.insert(sample);
      }
    }
  }
  return samples;
}

RtlDesign detector_design(const rbfnn_model& model, int lanes) {
  const rbfnn_network& network = model.network;
  MemoryImage centres{.bits = 8}, widths{.bits = 4}, weights{.bits = 16};
  for (const rbfnn_unit& unit : std::span(network.units, network.unit_count)) {
    centres.add_row(std::span(unit.centre, network.input_count));
    widths.numbers.push_back(unit.width);
    weights.numbers.push_back(unit.weight);
  }
  weights.numbers.push_back(network.bias);
  return {.name = "rbfnn",
          .module = "pulse_detector",
          .sources = embedded::kRbfnnRtl,
          .parameters = {{"Inputs", std::to_string(network.input_count)},
                         {"Units", std::to_string(network.unit_count)},
                         {"FrameBits", std::to_string(network.frame_bits)},
                         {"Lanes", std::to_string(lanes)},
                         {"Gain", std::to_string(model.gain)}},
          .images = {{"centres", centres}, {"widths", widths}, {"weights", weights}},
          .input = {"sample_i", 8 * network.input_count,
                    "The network's inputs for one pixel, the first in the low byte"},
          .outputs = {{"strength_o", 8, "The pixel's edge strength"}},
          .stimulus = {.bits = 8, .per_word = network.input_count},
          .patience = 1000 + (1 << network.frame_bits)};
}

std::vector<std::string> host_steps(const rbfnn_model& model) {
  std::vector<std::string> steps = {fmt::format(
      "the input stage, which makes {} bytes of each pixel's surroundings "
      "(`rbfnn_scan_inputs` in the C export); a pixel that it passes over has strength 0",
      model.network.input_count)};
  if (model.binary) {
    steps.push_back(fmt::format(
        "hysteresis: an edge is a pixel of strength {} or more that such pixels join to one of {} "
        "or more",
        model.low, model.high));
  }
  if (model.invert) steps.emplace_back("inverting the picture");
  return steps;
}

}  // namespace

RtlPart detector_rtl(const rbfnn_model& model, int lanes, const Golden& golden) {
  const rbfnn_network& network = model.network;
  RtlDesign design = detector_design(model, lanes);
  for (const auto& sample : golden_samples(model, golden)) {
    design.stimulus.add_row(std::span(sample).first(network.input_count));
    design.expected.push_back(rbfnn_strength(&model, sample.data()));
  }
  RtlPart part = package(
      design, fmt::format("The pulse-mode {}-{}-1 network. It scores {} every {} clocks, in order. "
                          "The blocks for on-chip learning are beside it, and not connected.",
                          network.input_count, network.unit_count,
                          lanes == 1 ? "a pixel" : fmt::format("up to {} pixels", lanes),
                          1 << network.frame_bits));
  part.left_to_host = host_steps(model);
  return part;
}

}  // namespace radial::rbfnn
