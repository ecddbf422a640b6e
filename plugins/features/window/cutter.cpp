#include "plugins/features/window/cutter.hpp"

#include <algorithm>

namespace radial::features {
namespace {

/// The quarters are searched side by side, so that no comparison waits for the one before.
bool any_missing(std::span<const int16_t> codes) {
  const size_t quarter = codes.size() / 4;
  int16_t lowest = 0;
  for (size_t at = 0; at < quarter; ++at) {
    const int16_t early = std::min(codes[at], codes[quarter + at]);
    const int16_t late = std::min(codes[2 * quarter + at], codes[3 * quarter + at]);
    lowest = std::min(lowest, std::min(early, late));
  }
  for (const int16_t code : codes.subspan(4 * quarter)) lowest = std::min(lowest, code);
  return lowest == RADIAL_MISSING_CODE;
}

}  // namespace

void BlockCutter::restart(const radial_window& shape) {
  shape_ = shape;
  last_row_.assign(shape.channels, 0);
  rows_left_ = shape.size;
}

size_t BlockCutter::push(std::span<int16_t> rows) {
  const size_t channels = shape_.channels;
  const bool has_gaps = any_missing(rows);
  for (size_t at = 0; has_gaps && at < rows.size(); ++at) {
    if (rows[at] == RADIAL_MISSING_CODE)
      rows[at] = at < channels ? last_row_[at] : rows[at - channels];
  }
  std::ranges::copy(rows.last(channels), last_row_.begin());

  if (shape_.size == 0) return 0;
  const size_t count = rows.size() / channels;
  const size_t windows = count < rows_left_ ? 0 : (count - rows_left_) / shape_.hop + 1;
  rows_left_ = rows_left_ + windows * shape_.hop - count;
  return windows;
}

ClockedCutter::ClockedCutter(hw::Vcd* trace) : meter_{.vcd = trace} {
  if (trace) unit_.probe(*trace);
}

void ClockedCutter::restart(const radial_window& shape) {
  unit_.reset(shape.channels, shape.size, shape.hop);
}

size_t ClockedCutter::push(std::span<int16_t> rows) {
  size_t windows = 0;
  for (int16_t& code : rows) {
    const int64_t start = meter_.cycles;
    unit_.tick({true, code});
    meter_.count_tick();
    meter_.note_latency(meter_.cycles - start);
    code = unit_.out().data.code;
    windows += unit_.out().data.completes;
  }
  return windows;
}

}  // namespace radial::features
