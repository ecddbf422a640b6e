// The processor's bus master: it offers words at the chip's ports and clocks it until the answers
// are back. It never stalls the chip.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hwblocks/rce/chip.hpp"

namespace radial::hw::rce {

class Host {
 public:
  explicit Host(const Shape& shape) : chip_(shape) {}

  Chip& chip() { return chip_; }
  const Chip& chip() const { return chip_; }

  /// Samples `vcd`, which must outlive the host, on every later clock.
  void trace(Vcd& vcd);

  void write(const Coefficient& coefficient);

  /// Serves one request. Its vector, if it takes one, is `bytes`.
  Result ask(const Request& request, std::span<const uint8_t> bytes = {});

  /// Serves the request once for each row, back to back, and appends the results.
  void stream(const Request& request, std::span<const uint8_t> rows, std::vector<Result>& results);
  /// The same for rows of codes, which go through the projection.
  void stream(const Request& request, std::span<const int16_t> rows, std::vector<Result>& results);

  /// Clocks of the latest call, from the one that took the last word of its first row to the one
  /// that gave that row's last result, both counted.
  uint64_t latency() const { return latency_; }

 private:
  template <class Word>
  void run(const Request& request, size_t requests, std::span<const Word> words,
           std::vector<Result>& results);
  size_t offer(std::span<const uint8_t> bytes, size_t sent, Chip::Inputs& in) const;
  size_t offer(std::span<const int16_t> codes, size_t sent, Chip::Inputs& in) const;
  void tick(const Chip::Inputs& in);

  Chip chip_;
  Vcd* vcd_ = nullptr;
  uint64_t latency_ = 0;
};

}  // namespace radial::hw::rce
