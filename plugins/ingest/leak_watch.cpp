#include "plugins/ingest/leak_watch.hpp"

#include <algorithm>
#include <set>

namespace radial::ingest {

LeakWatch::LeakWatch(size_t channels) {
  for (size_t channel = 0; channel < channels; ++channel) suspects_.push_back({channel});
}

void LeakWatch::see(const Reals& rows) {
  constexpr size_t kMostLabels = 256;  // Bounds the memory.
  if (suspects_.empty()) return;
  const size_t labelled =
      rows.rows() - static_cast<size_t>(std::ranges::count(rows.marks, Symbol(), &Mark::label));
  if (labelled == 0) return;
  labelled_rows_ += labelled;
  std::erase_if(suspects_, [&](Suspect& suspect) {
    for (size_t row = 0; row < rows.rows(); ++row) {
      const Symbol label = rows.marks[row].label;
      if (label.empty()) continue;
      const double value = rows.row(row)[suspect.channel];
      if (suspect.value_of_label.try_emplace(label, value).first->second != value) return true;
      if (suspect.value_of_label.size() > kMostLabels) return true;
    }
    return false;
  });
}

std::vector<size_t> LeakWatch::leaks() const {
  constexpr size_t kTellingRowsAClass = 8;
  std::vector<size_t> channels;
  for (const auto& [channel, value_of_label] : suspects_) {
    std::set<double> values;
    for (const auto& [label, value] : value_of_label) values.insert(value);
    if (values.size() > 1 && values.size() == value_of_label.size() &&
        labelled_rows_ >= kTellingRowsAClass * values.size()) {
      channels.push_back(channel);
    }
  }
  return channels;
}

}  // namespace radial::ingest
