#include "plugins/rce/classifier.hpp"

#include <algorithm>

namespace radial::rce {

Classifier::Classifier(const Model& model)
    : bytes_(model.network.bytes),
      labels_(model.network.labels),
      classes_(size_t{std::ranges::max(labels_)} + 1),
      projector_(model.encoder),
      bank_(model.network) {}

void Classifier::classify(std::span<const int16_t> rows, size_t top, Answers& answers,
                          Workspace& work) const {
  const std::span<const uint8_t> bytes = projector_.encode(rows, work.projector);
  const size_t count = bytes.size() / bytes_;
  answers.best.resize(count);
  answers.ranked.resize(count * top);
  bank_.search(bytes, answers.best, work.bank);
  for (size_t r = 0; r < count && top > 0; ++r) {
    rank(bytes.subspan(r * bytes_, bytes_), {&answers.ranked[r * top], top}, work);
  }
}

Answers Classifier::classify(std::span<const int16_t> rows, size_t top) const {
  Answers answers;
  Workspace work;
  classify(rows, top, answers, work);
  return answers;
}

void Classifier::rank(std::span<const uint8_t> row, std::span<Ranked> ranked,
                      Workspace& work) const {
  const std::span<const Key> keys = bank_.measure(row, work.bank);
  // {key, neuron} of each class's best neuron, as one number.
  std::vector<uint64_t>& best = work.class_keys;
  best.assign(classes_, UINT64_MAX);
  for (size_t neuron = 0; neuron < labels_.size(); ++neuron) {
    uint64_t& held = best[labels_[neuron]];
    held = std::min(held, static_cast<uint64_t>(keys[neuron]) << 32 | neuron);
  }
  std::partial_sort(best.begin(), best.begin() + std::ssize(ranked), best.end());
  for (size_t i = 0; i < ranked.size(); ++i) {
    ranked[i] = {labels_[static_cast<uint32_t>(best[i])], uint32_t(best[i] >> 32) % kSilent};
  }
}

}  // namespace radial::rce
