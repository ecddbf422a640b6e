#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace radial::hw {

/// Writes a Value Change Dump (IEEE 1364) of chosen signals, with a clock beside them.
class Vcd {
 public:
  /// A trace grows by tens of bytes a clock, so it ends by itself after this many.
  static constexpr uint64_t kDefaultClocks = 1'000'000;

  Vcd(std::ostream& out, double clock_hz, uint64_t clocks = kDefaultClocks);

  /// Adds a signal of 1 to 64 bits. Call it before the first sample.
  void probe(std::string block, std::string name, int bits, std::function<uint64_t()> read);

  /// Records every probe. Call it once a clock, after the tick.
  void sample() {
    if (clock_ < last_clock_) write_clock();
  }

  bool full() const { return clock_ == last_clock_; }

 private:
  struct Signal {
    std::string block;
    std::string name;
    int bits;
    std::function<uint64_t()> read;
    uint64_t value = 0;
  };

  void write_header();
  void write_clock();

  std::ostream& out_;
  uint64_t half_period_ps_;
  uint64_t last_clock_;
  uint64_t clock_ = 0;
  std::vector<Signal> signals_;
};

}  // namespace radial::hw
