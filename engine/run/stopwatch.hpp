#pragma once

#include <chrono>

namespace radial {

/// Adds its own lifetime to a total. With no total it never reads the clock.
class Stopwatch {
  using Clock = std::chrono::steady_clock;

 public:
  explicit Stopwatch(double* total_seconds) : total_seconds_(total_seconds) {
    if (total_seconds_ != nullptr) start_ = Clock::now();
  }
  ~Stopwatch() {
    if (total_seconds_ != nullptr)
      *total_seconds_ += std::chrono::duration<double>(Clock::now() - start_).count();
  }
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;

 private:
  double* total_seconds_;
  Clock::time_point start_;
};

}  // namespace radial
