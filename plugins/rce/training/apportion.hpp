#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace radial::rce {

struct Claim {
  double weight;
  size_t least;  ///< granted whatever the rest say
  size_t most;
};

/// Shares out up to `count` things in proportion to the weights, by Sainte-Lague's rule. Ties go to
/// the first.
inline std::vector<size_t> apportion(size_t count, std::span<const Claim> claims) {
  std::vector<size_t> shares;
  size_t given = 0;
  for (const Claim& claim : claims) given += shares.emplace_back(claim.least);
  for (; given < count; ++given) {
    size_t neediest = 0;
    double greatest = 0;
    for (size_t c = 0; c < claims.size(); ++c) {
      const double need = claims[c].weight / (double(shares[c]) + 0.5);
      if (shares[c] >= claims[c].most || need <= greatest) continue;
      neediest = c;
      greatest = need;
    }
    if (greatest == 0) break;
    ++shares[neediest];
  }
  return shares;
}

}  // namespace radial::rce
