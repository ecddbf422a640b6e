#include "hwblocks/common/vcd.hpp"

#include <fmt/format.h>  // with core.h alone, Clang does not find format_to in a libfmt built by GCC

#include <algorithm>
#include <cmath>
#include <iterator>
#include <ostream>

namespace radial::hw {

Vcd::Vcd(std::ostream& out, double clock_hz, uint64_t clocks)
    : out_(out),
      half_period_ps_(std::max(1LL, std::llround(0.5e12 / clock_hz))),
      last_clock_(clocks) {}

void Vcd::probe(std::string block, std::string name, int bits, std::function<uint64_t()> read) {
  signals_.push_back({std::move(block), std::move(name), bits, std::move(read)});
}

void Vcd::write_header() {
  std::ranges::stable_sort(signals_, {}, &Signal::block);
  out_ << "$timescale 1ps $end\n$scope module radial $end\n$var wire 1 c clk $end\n";
  for (size_t i = 0; i < signals_.size(); ++i) {
    const Signal& signal = signals_[i];
    if (i == 0 || signals_[i - 1].block != signal.block) {
      out_ << fmt::format("$scope module {} $end\n", signal.block);
    }
    out_ << fmt::format("$var wire {} s{} {} $end\n", signal.bits, i, signal.name);
    if (i + 1 == signals_.size() || signals_[i + 1].block != signal.block)
      out_ << "$upscope $end\n";
  }
  out_ << "$upscope $end\n$enddefinitions $end\n";
}

void Vcd::write_clock() {
  if (clock_ == 0) write_header();
  std::string text = fmt::format("#{}\n1c\n", 2 * clock_ * half_period_ps_);
  for (size_t i = 0; i < signals_.size(); ++i) {
    Signal& signal = signals_[i];
    const uint64_t value = signal.read() & (~uint64_t{0} >> (64 - signal.bits));
    if (clock_ > 0 && value == signal.value) continue;
    signal.value = value;
    if (signal.bits == 1) {
      fmt::format_to(std::back_inserter(text), "{}s{}\n", value, i);
    } else {
      fmt::format_to(std::back_inserter(text), "b{:b} s{}\n", value, i);
    }
  }
  out_ << text << fmt::format("#{}\n0c\n", (2 * clock_ + 1) * half_period_ps_);
  ++clock_;
}

}  // namespace radial::hw
