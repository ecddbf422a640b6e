#pragma once

#include <cstdint>
#include <radial/image.hpp>
#include <radial/report.hpp>
#include <vector>

namespace radial::output {

/// Sums over pictures. They are integers, so the order of the pictures does not matter.
struct EdgeCounts {
  int64_t pictures = 0;
  int64_t pixels = 0;
  int64_t found = 0;
  int64_t found_rightly = 0;  ///< Within the tolerance of a marked pixel.
  int64_t marked = 0;
  int64_t marked_and_found = 0;
  int64_t squared_error = 0;  ///< These two are eq. 10's sums, with black edges on white.
  int64_t squared_result = 0;

  EdgeCounts& operator+=(const EdgeCounts& other);
  void report(Report& report) const;
};

/// Compares an edge map with its target. Both are 8-bit grey, of one size and of either polarity;
/// a map of strengths has an edge from 128 on.
class EdgeMatcher {
 public:
  EdgeCounts match(const Image& result, const Image& target, int tolerance);

 private:
  int64_t count_near(const std::vector<uint8_t>& these, const std::vector<uint8_t>& those,
                     int width, int tolerance);

  std::vector<uint8_t> found_;
  std::vector<uint8_t> marked_;
  std::vector<uint8_t> reach_;
};

}  // namespace radial::output
