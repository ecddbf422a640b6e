#include "plugins/features/window/signal_windows.hpp"

#include <fmt/core.h>

#include <cmath>

#include "plugins/features/kind.hpp"

namespace radial::features {
namespace {

constexpr uint32_t kDefaultWindow = 128;

std::optional<uint32_t> in_samples(const Param<int>& samples, const Param<double>& seconds,
                                   double rate) {
  if (!seconds.optional()) return samples.optional();
  if (rate == 0) {
    throw InputError(
        fmt::format("{}= needs the sample rate; give the source rate= or time=", seconds.name));
  }
  const double count = std::round(*seconds * rate);
  if (count < 1 || count > RADIAL_MAX_SAMPLES) {
    throw InputError(fmt::format("{}={:g} is {:g} samples at {:g} Hz; expected 1 to {}",
                                 seconds.name, *seconds, count, rate, RADIAL_MAX_SAMPLES));
  }
  return static_cast<uint32_t>(count);
}

}  // namespace

void SignalWindows::check() const {
  if (size_.optional() && seconds_.optional()) throw UsageError("give size or seconds, not both");
  if (hop_.optional() && hop_seconds_.optional())
    throw UsageError("give hop or hop-seconds, not both");
  if (whole_.optional().value_or(false) &&
      (size_.optional() || seconds_.optional() || hop_.optional() || hop_seconds_.optional())) {
    throw UsageError("a whole recording takes no length or hop");
  }
}

void SignalWindows::use_hardware(hw::Vcd* trace) {
  if (!clocked_cutter_) clocked_cutter_.emplace(trace);
}

radial_window SignalWindows::shape_for(const Format& codes) const {
  const auto channels = static_cast<uint32_t>(codes.channels.size());
  const std::optional<uint32_t> size = in_samples(size_, seconds_, codes.rate);
  const std::optional<uint32_t> hop = in_samples(hop_, hop_seconds_, codes.rate);
  if (whole_.optional().value_or(!size && !hop && codes.rate >= kLowestAudioRate))
    return {channels};
  const uint32_t length = size.value_or(kDefaultWindow);
  return {channels, length, hop.value_or((length + 1) / 2)};
}

Format SignalWindows::negotiate(const Format& codes, bool hardware) {
  shape_ = shape_for(codes);
  Cutter& cutter = hardware ? static_cast<Cutter&>(*clocked_cutter_) : block_cutter_;
  // This also runs in mid-stream when a parameter changes, which must not cost the open windows.
  if (!framer_ || !framer_->serves(shape_, cutter)) framer_.emplace(shape_, cutter, counts_);
  Format windows = codes;
  windows.kind = Kind::windows;
  windows.length = static_cast<int>(shape_.size);
  windows.hop = static_cast<int>(shape_.hop);
  return windows;
}

std::optional<std::string> SignalWindows::left_out() const {
  if (2 * counts_.mixed > counts_.windows) {
    return fmt::format(
        "the label changes within {} of {} windows, so they have none; try a shorter window",
        counts_.mixed, counts_.windows);
  }
  if (counts_.short_runs == 0) return std::nullopt;
  return fmt::format(
      "recordings, or stretches between gaps, too short for a window of {} samples: {}",
      shape_.size, counts_.short_runs);
}

void SignalWindows::report(Report& report, double clock_hz) const {
  if (!framer_) return;
  report.add("windows", counts_.windows);
  report.add("mixed_labels", counts_.mixed, "windows");
  report.add("too_short", counts_.short_runs, "recordings");
  if (!clocked_cutter_) return;
  // The next hop's rows arrive while the features of this window are worked out.
  const size_t rows =
      std::max<size_t>(counts_.longest, shape_.size) + std::min(shape_.hop, shape_.size);
  report.hardware = {.cycles = clocked_cutter_->meter().cycles,
                     .clock_hz = clock_hz,
                     .latency_cycles = clocked_cutter_->meter().worst_latency,
                     .gates = hw::sensor::WindowUnit::kGates,
                     .memory_bytes = static_cast<int64_t>(2 * (rows + 1) * shape_.channels)};
}

}  // namespace radial::features
