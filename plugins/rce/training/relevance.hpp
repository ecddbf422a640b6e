#pragma once

#include <vector>

#include "plugins/rce/training/examples.hpp"

namespace radial::rce {

/// How much each feature tells of the class, from 0 to 1, judged by the splits of a few randomised
/// trees. Unlike class means, trees notice features that matter only together. A feature that does
/// no better than noise would gets 0, so that it stays out of every distance; so do all but the
/// `most` best.
std::vector<float> relevance(const Examples& examples, size_t most, Random& random);

}  // namespace radial::rce
