#include "plugins/rce/node/collector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "plugins/common/class_key.hpp"

namespace radial::rce {
namespace {

/// The channels of a category, such as colour=red and colour=blue, go missing as one column.
uint32_t count_columns(const std::vector<Channel>& channels) {
  std::set<std::string> categories;
  return std::ranges::count_if(channels, [&](const Channel& channel) {
    const size_t equals = channel.name.find('=');
    return equals == std::string::npos || categories.insert(channel.name.substr(0, equals)).second;
  });
}

}  // namespace

Collector::Collector(const Format& format, uint64_t seed)
    : features_(format.channels.size()),
      code_bits_(format.bits),
      serial_(format.timed || format.rate > 0 || format.hop > 0),
      fewest_values_(count_columns(format.channels)),
      sampler_(features_, seed) {}

Label Collector::label_of(Symbol name) {
  if (const auto known = labels_.find(name); known != labels_.end()) return known->second;
  const auto [entry, is_new] = labels_.try_emplace(class_key(name), names_.size());
  if (is_new) names_.push_back(name);
  if (names_.size() > kMaxClasses) {
    throw Error(fmt::format(
        "found more than {} different labels, the last '{}': label= should name a class, not a "
        "measurement or a serial number",
        kMaxClasses, name.text()));
  }
  return labels_.try_emplace(name, Label{entry->second}).first->second;
}

void Collector::observe(const Codes& rows, const Item& item) {
  serial_ |= !rows.areas.empty();
  for (size_t r = 0; r < rows.rows(); ++r) {
    const Mark& mark = rows.marks[r];
    if (mark.label.empty()) continue;
    const uint32_t values = radial_rce_count_values(rows.row(r).data(), features_);
    blank_rows_ += values == 0;
    if (values == 0) continue;
    fewest_values_ = std::min(fewest_values_, values);
    // Even numbers are recordings, odd ones are groups.
    const size_t group =
        mark.group.empty() ? 2 * item.index
                           : 2 * groups_.try_emplace(mark.group, groups_.size()).first->second + 1;
    sampler_.add(rows.row(r), label_of(mark.label), static_cast<uint32_t>(group));
  }
}

Examples Collector::examples(std::vector<Symbol>& classes) const {
  std::vector<Symbol> sorted = names_;
  std::ranges::sort(sorted, natural_less, &Symbol::text);
  std::vector<Label> renumbered(names_.size());
  for (const Symbol name : sorted) {
    const auto known = std::ranges::find(classes, class_key(name), class_key);
    renumbered[labels_.at(name)] = static_cast<Label>(known - classes.begin());
    if (known == classes.end()) classes.push_back(name);
  }
  Examples examples = sampler_.examples();
  for (Label& label : examples.labels) label = renumbered[label];
  examples.code_bits = code_bits_;
  examples.classes = classes.size();
  examples.serial = serial_;
  return examples;
}

}  // namespace radial::rce
