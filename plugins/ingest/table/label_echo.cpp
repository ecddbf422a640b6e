#include "plugins/ingest/table/label_echo.hpp"

#include <algorithm>
#include <vector>

#include "plugins/ingest/table/numbers.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

constexpr size_t kMostRemembered = 1024;  // Labels, and values. It bounds the memory.

// Null if `key` is new and there is no room for it.
template <class Map>
Map::mapped_type* remember(Map& map, std::string_view key, std::string_view first) {
  if (const auto known = map.find(key); known != map.end()) return &known->second;
  if (map.size() == kMostRemembered) return nullptr;
  return &map.emplace(key, typename Map::mapped_type{std::string(first)}).first->second;
}

}  // namespace

void LabelEcho::add(std::string_view value, std::string_view label) {
  if (label.empty() || value.empty()) return;
  const auto number = parse_number(value, value.find(',') == value.npos ? '.' : ',');
  ++rows_;
  rows_alike_ += same_word(value, label) || (number && number == parse_number(label));
  if (const std::string* first = remember(label_of_value_, value, label))
    labels_vary_ |= *first != label;
  Values* values = remember(values_of_label_, label, value);
  if (values == nullptr) return;
  values_vary_ |= values->first != value;
  if (!number) return;
  values->least = std::min(values->least, *number);
  values->greatest = std::max(values->greatest, *number);
}

bool LabelEcho::ranges_lie_apart() const {
  std::vector<std::pair<double, double>> ranges;
  for (const auto& [label, values] : values_of_label_) {
    if (values.least <= values.greatest) ranges.emplace_back(values.least, values.greatest);
  }
  std::ranges::sort(ranges);
  // They may touch, since rounding can put a threshold on both sides. But so do a few codes.
  const auto overlap = [](const auto& a, const auto& b) { return b.first < a.second; };
  const bool measured = label_of_value_.size() > 2 * ranges.size();
  return measured && !ranges.empty() && std::ranges::adjacent_find(ranges, overlap) == ranges.end();
}

bool LabelEcho::repeats_label() const {
  // A measurement seldom comes twice, so it goes with one label by chance.
  const size_t values = label_of_value_.size();
  const bool subdivides = !labels_vary_ && values < kMostRemembered && 2 * values <= rows_;
  return !values_vary_ || subdivides || ranges_lie_apart() || 4 * rows_alike_ > 3 * rows_;
}

}  // namespace radial::table
