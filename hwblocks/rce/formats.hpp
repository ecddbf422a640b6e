// The RCE processor's number formats, shared by the clocked chip and its software twin.
#pragma once

#include <bit>
#include <cstdint>

namespace radial::hw::rce {

/// The most features in a row and bytes in a neuron. It keeps every distance below 2^30.
constexpr uint32_t kMaxBytes = 16384;
constexpr uint32_t kMaxClasses = 1 << 16;

/// An L2 distance is kept as the sum of squares; a radius is always a plain length.
enum class Metric : uint8_t { l2, l1 };

enum class Status : uint8_t { identified, uncertain, unknown };

/// The largest distance at which a neuron of this radius fires.
constexpr uint32_t reach(Metric metric, uint32_t radius) {
  return metric == Metric::l2 ? radius * radius : radius;
}

constexpr uint32_t max_distance(Metric metric, uint32_t bytes) {
  return bytes * reach(metric, 255);
}

constexpr int distance_bits(Metric metric, uint32_t bytes) {
  return std::bit_width(max_distance(metric, bytes));
}

constexpr int radius_bits(Metric metric, uint32_t bytes) {
  const int bits = distance_bits(metric, bytes);
  return metric == Metric::l2 ? (bits + 1) / 2 : bits;
}

constexpr uint32_t max_radius(Metric metric, uint32_t bytes) {
  return (1U << radius_bits(metric, bytes)) - 1;
}

/// A reduction rate, in 256ths: 9 bits, at most kUnitRate.
using Rate = uint16_t;
constexpr Rate kUnitRate = 256;

constexpr uint32_t reduced(uint32_t radius, Rate rate) { return radius * rate / kUnitRate; }

/// What a firing neuron does on a sample of another class.
enum class Conflict : uint8_t {
  keep,
  reduce,  ///< eq. 7: radius x beta, but no less than min_radius
  exclude  ///< takes the largest radius that leaves the sample out
};

/// The learning registers. TR, DDA, HPL and the zoned learner are four settings of them.
struct Rule {
  uint32_t start_radius = 0;  ///< Rmax: of new neurons in the first pass
  uint32_t min_radius = 0;    ///< Rmin: the floor of every reduction, and the core zone's radius
  Rate alpha = kUnitRate;     ///< eq. 4: reduces the radius of new neurons after each pass
  Rate beta = kUnitRate;
  uint8_t middle_gain = 1;  ///< theta of eq. 6; the rim counts 1
  uint8_t core_gain = 1;    ///< gamma
  uint8_t max_count = 255;  ///< fmax
  uint8_t min_count = 0;    ///< tau: a neuron that counts less in a pass is pruned
  Conflict conflict = Conflict::keep;
  bool any_class_covers = false;  ///< TR: no neuron is added where one of any class fires
};

}  // namespace radial::hw::rce
