#include "plugins/rce/training/validation.hpp"

#include <algorithm>

#include "plugins/rce/classifier.hpp"

namespace radial::rce {
namespace {

/// Gives each group, largest first, to the fold that has least of its classes so far.
std::vector<uint8_t> assign_groups(const Examples& examples, size_t folds, Random& random) {
  std::vector<std::vector<Label>> members(std::ranges::max(examples.groups) + 1);
  for (size_t r = 0; r < examples.size(); ++r) {
    members[examples.groups[r]].push_back(examples.labels[r]);
  }
  Rows order = shuffled_rows(members.size(), random);
  std::ranges::stable_sort(order, std::greater(), [&](uint32_t g) { return members[g].size(); });

  std::vector<uint8_t> fold_of(members.size());
  std::vector<std::vector<size_t>> held(folds, std::vector<size_t>(examples.classes));
  std::vector<size_t> sizes(folds);
  for (const uint32_t group : order) {
    std::vector<std::pair<size_t, size_t>> crowding(folds);
    for (size_t f = 0; f < folds; ++f) {
      for (const Label label : members[group]) crowding[f].first += held[f][label];
      crowding[f].second = sizes[f];
    }
    const size_t fold = std::ranges::min_element(crowding) - crowding.begin();
    for (const Label label : members[group]) ++held[fold][label];
    sizes[fold] += members[group].size();
    fold_of[group] = fold;
  }
  return fold_of;
}

std::vector<uint8_t> assign_rows(const Examples& examples, size_t folds, Random& random) {
  const std::vector<uint8_t> group_folds = assign_groups(examples, folds, random);
  std::vector<uint8_t> fold_of(examples.size());
  for (Rows& rows : rows_by_class(examples.labels)) {
    const bool one_group = std::ranges::all_of(
        rows, [&](uint32_t r) { return examples.groups[r] == examples.groups[rows[0]]; });
    if (!examples.serial) shuffle_portably(rows, random);
    for (size_t i = 0; i < rows.size(); ++i) {
      fold_of[rows[i]] =
          one_group ? i * folds / rows.size() : group_folds[examples.groups[rows[i]]];
    }
  }
  return fold_of;
}

}  // namespace

std::vector<Fold> make_folds(const Examples& examples, size_t count, size_t enough_rows,
                             Random& random) {
  const std::vector<uint8_t> fold_of = assign_rows(examples, count, random);
  std::vector<Fold> folds;
  for (size_t fold = 0, held_rows = 0; fold < count && held_rows < enough_rows; ++fold) {
    Rows training;
    Rows held_out;
    std::vector<bool> trained(examples.classes);
    for (uint32_t r = 0; r < examples.size(); ++r) {
      (fold_of[r] == fold ? held_out : training).push_back(r);
      if (fold_of[r] != fold) trained[examples.labels[r]] = true;
    }
    std::erase_if(held_out, [&](uint32_t r) { return !trained[examples.labels[r]]; });
    if (held_out.empty()) continue;
    held_rows += held_out.size();
    folds.push_back({examples.subset(training), examples.subset(held_out)});
  }
  return folds;
}

void Validation::add(const Model& model, const Examples& held_out) {
  const Answers answers = Classifier(model).classify(held_out.codes);
  for (size_t r = 0; r < held_out.size(); ++r) {
    const Answer& answer = answers.best[r];
    const Label truth = held_out.labels[r];
    const bool known = answer.verdict != Verdict::unknown;
    ++rows;
    right += answer.label == truth;
    right_and_known += answer.label == truth && known;
    unknown += !known;
    if (answer.label != truth) ++confusions[{truth, answer.label}];
  }
}

}  // namespace radial::rce
