// An encoder, laid out for SIMD.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plugins/rce/aligned.hpp"
#include "plugins/rce/model.hpp"

namespace radial::rce {

class Projector {
 public:
  struct Layout {
    Encoder encoder;
    size_t pairs;                    ///< of features, the last one padded with a zero
    AlignedVector<int16_t> weights;  ///< [outputs / 16][pairs][16][2]
    AlignedVector<int32_t> biases;   ///< padded to whole vectors, as are the shifts
    AlignedVector<int32_t> shifts;
  };

  struct Workspace {
    AlignedVector<int16_t> codes;
    std::vector<uint8_t> bytes;
  };

  explicit Projector(const Encoder& encoder);

  /// The bytes of each row of codes. They live in `work`.
  std::span<const uint8_t> encode(std::span<const int16_t> rows, Workspace& work) const;

 private:
  Layout layout_;
};

/// For a single use.
std::vector<uint8_t> encode(const Encoder& encoder, std::span<const int16_t> rows);

}  // namespace radial::rce
