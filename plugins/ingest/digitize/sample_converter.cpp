#include "plugins/ingest/digitize/sample_converter.hpp"

namespace radial::ingest {
namespace {

std::vector<std::string> names_of(const Format& format) {
  std::vector<std::string> names;
  for (const Channel& channel : format.channels) names.push_back(channel.name);
  return names;
}

}  // namespace

SampleConverter::SampleConverter(const Calibration& calibration, const Format& format)
    : calibration_(calibration), converter_(calibration), watch_(calibration, names_of(format)) {}

void SampleConverter::use_hardware(size_t fifo_depth, hw::Vcd* trace) {
  driver_.emplace(calibration_.bits, fifo_depth);
  driver_->meter.vcd = trace;
  if (trace) driver_->unit().probe(*trace);
}

void SampleConverter::convert(const Reals& rows, double period, Codes& codes) {
  const size_t before = codes.values.size();
  codes.width = rows.width;
  codes.marks.insert(codes.marks.end(), rows.marks.begin(), rows.marks.end());
  codes.areas.insert(codes.areas.end(), rows.areas.begin(), rows.areas.end());
  codes.values.resize(before + rows.values.size());
  const std::span<int16_t> added = std::span(codes.values).subspan(before);
  if (driver_) {
    const radial_adc adc = calibration_.adc();
    levels_.resize(added.size());
    for (size_t at = 0; at < added.size(); ++at) {
      levels_[at] = radial_adc_level(&adc, at % rows.width, rows.values[at]);
    }
    driver_->convert(levels_, rows.width, period, added.data());
  } else {
    converter_.convert(rows.values, added.data());
  }
  watch_.see(rows.values, added);
}

void SampleConverter::report(Report& report, double clock_hz) const {
  report.add("missing", watch_.missing(), "values");
  report.add("saturated", watch_.saturated(), "values");
  if (!driver_) return;
  const auto& fifo = driver_->unit().fifo();
  report.add("overruns", driver_->overruns, "rows");
  report.add("stalled_cycles", driver_->stalls);
  report.add("fifo_high_water", fifo.high_water(), "words");
  report.hardware = {.cycles = driver_->meter.cycles,
                     .clock_hz = clock_hz,
                     .latency_cycles = driver_->meter.worst_latency,
                     .gates = driver_->unit().gates(),
                     .memory_bytes = static_cast<int64_t>(2 * fifo.depth())};
}

}  // namespace radial::ingest
