#include "plugins/rce/training/examples.hpp"

#include <algorithm>
#include <numeric>

namespace radial::rce {

void Examples::add(std::span<const int16_t> row, Label label, uint32_t group) {
  codes.insert(codes.end(), row.begin(), row.end());
  labels.push_back(label);
  groups.push_back(group);
}

Examples Examples::subset(const Rows& rows) const {
  Examples part{features, code_bits, classes, serial};
  part.codes.reserve(rows.size() * features);
  for (const uint32_t r : rows) part.add(row(r), labels[r], groups[r]);
  return part;
}

Rows shuffled_rows(size_t count, Random& random) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  shuffle_portably(rows, random);
  return rows;
}

std::vector<Rows> rows_by_class(std::span<const Label> labels) {
  std::vector<Rows> classes;
  for (uint32_t r = 0; r < labels.size(); ++r) {
    if (labels[r] >= classes.size()) classes.resize(labels[r] + 1);
    classes[labels[r]].push_back(r);
  }
  return classes;
}

size_t count_classes(std::span<const Label> labels) {
  return std::ranges::count_if(rows_by_class(labels),
                               [](const Rows& rows) { return !rows.empty(); });
}

Sampler::Sampler(size_t features, uint64_t seed)
    : capacity_(std::min(kMaxRows, kMaxCodes / features)), random_(seed), slots_{features} {}

void Sampler::add(std::span<const int16_t> row, Label label, uint32_t group) {
  if (label >= classes_.size()) classes_.resize(label + 1);
  const size_t arrival = seen_++;
  Kept kept{random_(), static_cast<uint32_t>(slots_.size())};
  if (kept.ticket > classes_[label].bar) return;
  if (slots_.size() < capacity_) {
    slots_.add(row, label, group);
    arrivals_.push_back(arrival);
  } else {
    Class& largest = *std::ranges::max_element(classes_, {}, [](auto& c) { return c.heap.size(); });
    std::ranges::pop_heap(largest.heap);
    largest.bar = largest.heap.back().ticket;
    kept.slot = largest.heap.back().slot;
    largest.heap.pop_back();
    std::ranges::copy(row, &slots_.codes[kept.slot * slots_.features]);
    slots_.labels[kept.slot] = label;
    slots_.groups[kept.slot] = group;
    arrivals_[kept.slot] = arrival;
  }
  classes_[label].heap.push_back(kept);
  std::ranges::push_heap(classes_[label].heap);
}

Examples Sampler::examples() const {
  Rows order(slots_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](uint32_t slot) { return arrivals_[slot]; });
  return slots_.subset(order);
}

}  // namespace radial::rce
