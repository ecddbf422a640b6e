// The cases that an export's golden vectors are made of.
#pragma once

#include <cstdint>
#include <optional>
#include <random>

#include "engine/export/chain.hpp"

namespace radial {

/// From the top bits of a generator whose sequence the standard fixes, unlike its distributions'.
class Dice {
 public:
  double share() { return double(engine_() >> 11) * 0x1p-53; }
  double signed_share() { return 2 * share() - 1; }
  size_t below(size_t count) { return size_t(share() * double(count)); }

 private:
  std::mt19937_64 engine_;
};

/// Recordings that between them get many labels and statuses, from `data` or else made up.
Cases golden_recordings(const Chain& chain, const std::optional<Description>& data,
                        uint32_t max_samples);

/// A few small 8-bit grey pictures, cut from `data` or else made up.
Cases golden_pictures(const Chain& chain, const std::optional<Description>& data);

/// The samples a second that a model takes; 0 if any rate will do.
inline double sample_rate(const Chain& chain) { return Chain::output_of(chain.nodes()[0]).rate; }

}  // namespace radial
