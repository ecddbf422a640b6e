#pragma once

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <cstdint>
#include <fstream>

namespace radial::bench {

/// Compares resident memory after a long stream with what it was once the stream had settled.
class ResidentWatch {
 public:
  static constexpr int64_t kFrames = 100'000;

  void note(int64_t frame) {
    if (frame == kSettled) settled_ = resident_kib();
    if (frame == kFrames - 1) last_ = resident_kib();
  }

  void report(benchmark::State& state) const {
    state.counters["resident_KiB"] = last_;
    state.counters["growth_KiB"] = last_ - settled_;
  }

 private:
  static constexpr int64_t kSettled = 1000;

  static double resident_kib() {
    double total_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * double(sysconf(_SC_PAGESIZE)) / 1024;
  }

  double settled_ = 0;
  double last_ = 0;
};

}  // namespace radial::bench
