// The write side of the window memory. It takes a code a clock, puts the channel's last code in
// place of a missing one, and counts rows to say which word completes a window.
#pragma once

#include <cstdint>
#include <vector>

#include "hwblocks/common/gates.hpp"
#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"

namespace radial::hw::sensor {

class WindowUnit {
 public:
  struct Write {
    int16_t code = 0;
    bool completes = false;
  };

  static constexpr int64_t kGates =
      accumulator_gates(16) + 2 * accumulator_gates(23) + register_gates(18) + shifter_gates(16, 1);

  /// Starts a recording. With a size of 0 no window is ever complete.
  void reset(uint32_t channels, uint32_t size, uint32_t hop) {
    held_.assign(channels, 0);
    hop_ = hop;
    channel_ = 0;
    rows_left_ = size;
  }

  void tick(const Stream<int16_t>& code) {
    out_.valid = code.valid;
    if (!code.valid) return;
    const bool ends_row = channel_ + 1 == held_.size();
    out_.data = {code.data == INT16_MIN ? held_[channel_] : code.data, ends_row && rows_left_ == 1};
    held_[channel_] = out_.data.code;
    channel_ = ends_row ? 0 : channel_ + 1;
    if (ends_row && rows_left_ > 0) rows_left_ = out_.data.completes ? hop_ : rows_left_ - 1;
  }

  const Stream<Write>& out() const { return out_; }

  void probe(Vcd& vcd) const {
    vcd.probe("window", "rows_left", 23, [this] { return rows_left_; });
    vcd.probe("window", "code", 16, [this] { return static_cast<uint16_t>(out_.data.code); });
    vcd.probe("window", "completes", 1, [this] { return out_.valid && out_.data.completes; });
  }

 private:
  uint32_t hop_ = 0;
  std::vector<int16_t> held_;
  uint32_t channel_ = 0;
  uint32_t rows_left_ = 0;
  Stream<Write> out_;
};

}  // namespace radial::hw::sensor
