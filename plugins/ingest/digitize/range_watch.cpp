#include "plugins/ingest/digitize/range_watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace radial::ingest {
namespace {

// Sizes are judged on the first rows and a share of the rest, which costs next to nothing.
constexpr size_t kWatchedRows = 512;
constexpr size_t kWatchStride = 31;
constexpr int64_t kFewestToJudge = 16;
constexpr size_t kChannelsNamed = 3;

bool lies_beyond(const Extent& seen, const Extent& trained, double spans) {
  return std::max(trained.low - seen.low, seen.high - trained.high) >
         spans * (trained.high - trained.low);
}

}  // namespace

RangeWatch::RangeWatch(Calibration calibration, std::vector<std::string> names)
    : calibration_(std::move(calibration)), names_(std::move(names)), seen_(names_.size()) {}

void RangeWatch::Seen::include(double value) {
  extent.low = std::min(extent.low, value);
  extent.high = std::max(extent.high, value);
}

double RangeWatch::Seen::rms() const { return std::sqrt(squares / static_cast<double>(sampled)); }

double RangeWatch::Seen::deviation() const {
  const double mean = sum / static_cast<double>(sampled);
  return std::sqrt(std::max(rms() * rms() - mean * mean, 0.0));
}

void RangeWatch::sample(std::span<const double> row) {
  for (size_t channel = 0; channel < row.size(); ++channel) {
    if (std::isnan(row[channel])) continue;
    seen_[channel].include(row[channel]);
    seen_[channel].sum += row[channel];
    seen_[channel].squares += row[channel] * row[channel];
    ++seen_[channel].sampled;
  }
}

void RangeWatch::note_saturated(size_t channel, double value) {
  ++saturated_;
  seen_[channel].include(value);
  seen_[channel].far += lies_beyond({value, value}, calibration_.trained[channel], 0.5);
}

void RangeWatch::see(std::span<const double> values, std::span<const int16_t> codes) {
  const size_t width = seen_.size();
  const size_t first_row = rows_;
  rows_ += values.size() / width;
  for (; next_sample_ < rows_; next_sample_ += next_sample_ < kWatchedRows ? 1 : kWatchStride) {
    sample(values.subspan((next_sample_ - first_row) * width, width));
  }

  constexpr size_t kStretch = 128;  // searched a vector at a time, since most hold nothing of note
  const int16_t limit = calibration_.limit();
  for (size_t from = 0; from < codes.size(); from += kStretch) {
    const size_t to = std::min(from + kStretch, codes.size());
    int16_t low = 0;
    int16_t high = 0;
    for (size_t at = from; at < to; ++at) {
      low = std::min(low, codes[at]);
      high = std::max(high, codes[at]);
    }
    if (low > -limit && high < limit) continue;
    for (size_t at = from; at < to; ++at) {
      if (codes[at] == RADIAL_ADC_MISSING) {
        ++missing_;
        ++seen_[at % width].missing;
      }
      if (std::abs(codes[at]) == limit) note_saturated(at % width, values[at]);
    }
  }
}

std::optional<std::string> RangeWatch::describe(const std::vector<size_t>& channels) const {
  if (channels.empty()) return std::nullopt;
  std::string text;
  for (const size_t channel :
       std::span(channels).first(std::min(channels.size(), kChannelsNamed))) {
    const Extent& seen = seen_[channel].extent;
    const Extent& trained = calibration_.trained[channel];
    text += fmt::format("{}'{}' runs from {:.7g} to {:.7g}, trained on {:.7g} to {:.7g}",
                        text.empty() ? "" : "; ", names_[channel], seen.low, seen.high, trained.low,
                        trained.high);
  }
  if (channels.size() > kChannelsNamed) {
    text += fmt::format("; and {} more channels", channels.size() - kChannelsNamed);
  }
  return text;
}

std::optional<std::string> RangeWatch::far_outside() const {
  std::vector<size_t> channels;
  for (size_t channel = 0; channel < seen_.size(); ++channel) {
    const auto far = static_cast<size_t>(seen_[channel].far);
    // A handful of outliers among hundreds of rows is ordinary data.
    const size_t one_in = far < kFewestToJudge ? 20 : 100;
    if (far > 0 && one_in * far >= rows_) channels.push_back(channel);
  }
  const auto text = describe(channels);
  if (!text) return text;
  return fmt::format(
      "values far outside the trained range saturate: {}. Check the units and the sensor", *text);
}

std::optional<std::string> RangeWatch::glitches() const {
  std::vector<size_t> channels;
  int64_t count = 0;
  for (size_t channel = 0; channel < seen_.size(); ++channel) {
    const Seen& seen = seen_[channel];
    if (seen.far == 0 || !lies_beyond(seen.extent, calibration_.trained[channel], 100)) continue;
    channels.push_back(channel);
    count += seen.far;
  }
  const auto text = describe(channels);
  if (!text) return text;
  return fmt::format("stray values saturated, {} in {} rows: {}", count, rows_, *text);
}

std::optional<std::string> RangeWatch::silent() const {
  if (rows_ < kFewestToJudge) return std::nullopt;
  const auto is_silent = [&](const Seen& seen) { return seen.missing == rows_; };
  const auto count = std::ranges::count_if(seen_, is_silent);
  if (count == 0) return std::nullopt;
  return fmt::format("no row has a value for '{}'{}. Check the sensor",
                     names_[std::ranges::find_if(seen_, is_silent) - seen_.begin()],
                     count > 1 ? fmt::format(" or {} more channels", count - 1) : "");
}

bool RangeWatch::at_rest() const {
  bool keeps_its_size = false;
  for (size_t channel = 0; channel < seen_.size(); ++channel) {
    const Seen& seen = seen_[channel];
    if (seen.sampled == 0) continue;
    const double trained = calibration_.trained[channel].rms;
    if (2 * seen.deviation() > trained) return false;
    keeps_its_size |= 2 * seen.rms() > trained;
  }
  return keeps_its_size;
}

std::optional<std::string> RangeWatch::far_inside() const {
  std::vector<size_t> channels;
  for (size_t channel = 0; channel < seen_.size(); ++channel) {
    const Seen& seen = seen_[channel];
    // A companded channel is expected to range over decades.
    if (seen.sampled < kFewestToJudge || calibration_.knee[channel] != RADIAL_ADC_LINEAR) continue;
    const double rms = seen.rms();
    if (rms > 0 && 5 * rms < calibration_.trained[channel].rms) channels.push_back(channel);
  }
  const auto text = describe(channels);
  if (!text) return text;
  return fmt::format(
      "values are far inside the trained range: {}. Unless the sensor was quiet, check the units",
      *text);
}

}  // namespace radial::ingest
