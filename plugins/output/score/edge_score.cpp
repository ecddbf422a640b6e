#include "plugins/output/score/edge_score.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "plugins/common/mask.hpp"

namespace radial::output {
namespace {

double ratio(int64_t part, int64_t whole, double if_none) {
  return whole == 0 ? if_none : double(part) / double(whole);
}

}  // namespace

int64_t EdgeMatcher::count_near(const std::vector<uint8_t>& these,
                                const std::vector<uint8_t>& those, int width, int tolerance) {
  if (tolerance > 0) dilate(those, width, tolerance, reach_);
  return std::inner_product(these.begin(), these.end(), (tolerance > 0 ? reach_ : those).begin(),
                            int64_t{0});
}

EdgeCounts EdgeMatcher::match(const Image& result, const Image& target, int tolerance) {
  EdgeCounts counts{.pictures = 1, .pixels = int64_t{result.width} * result.height};
  const MaskReader mask(target);
  const uint8_t to_white_page = has_light_background(result) ? 0 : 255;
  found_.resize(size_t(counts.pixels));
  marked_.resize(size_t(counts.pixels));

  size_t at = 0;
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x, ++at) {
      const int64_t shade = result.row(y)[x] ^ to_white_page;
      const bool found = shade < 128;
      const bool marked = mask.marked(target.row(y)[x]);
      const int64_t error = shade - (marked ? 0 : 255);
      counts.found += found_[at] = found;
      counts.marked += marked_[at] = marked;
      counts.squared_error += error * error;
      counts.squared_result += shade * shade;
    }
  }
  counts.found_rightly = count_near(found_, marked_, result.width, tolerance);
  counts.marked_and_found = count_near(marked_, found_, result.width, tolerance);
  return counts;
}

EdgeCounts& EdgeCounts::operator+=(const EdgeCounts& other) {
  pictures += other.pictures;
  pixels += other.pixels;
  found += other.found;
  found_rightly += other.found_rightly;
  marked += other.marked;
  marked_and_found += other.marked_and_found;
  squared_error += other.squared_error;
  squared_result += other.squared_result;
  return *this;
}

void EdgeCounts::report(Report& report) const {
  if (pictures == 0) return;
  const double if_none = found == 0 && marked == 0 ? 1 : 0;  // two blank pages agree
  const double precision = ratio(found_rightly, found, if_none);
  const double recall = ratio(marked_and_found, marked, if_none);
  const double f1 = precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
  const double nmse = ratio(squared_error, squared_result, 0);
  const double blank_nmse = ratio(marked, pixels, 0);
  report.add("f1", f1);
  report.add("precision", precision);
  report.add("recall", recall);
  report.add("nmse", nmse);
  report.add("blank_nmse", blank_nmse);
  report.add("pictures", pictures);
  report.summary.push_back(fmt::format(
      "F1 {:.4f} on {} picture{} (precision {:.4f}, recall {:.4f}); NMSE {:.2f}%, a blank page's "
      "{:.2f}%",
      f1, pictures, pictures == 1 ? "" : "s", precision, recall, 100 * nmse, 100 * blank_nmse));
}

}  // namespace radial::output
