#include "plugins/output/score/class_score.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "plugins/common/class_key.hpp"

namespace radial::output {
namespace {

constexpr size_t kMostClassesInMatrix = 256;

}  // namespace

void ClassScore::expect(const std::vector<Symbol>& classes) {
  for (const Symbol name : classes) {
    classes_[name] = name;
    classes_.try_emplace(class_key(name), name);
  }
}

Symbol ClassScore::class_of(Symbol label) const {
  auto known = classes_.find(label);
  if (known == classes_.end()) known = classes_.find(class_key(label));
  return known == classes_.end() ? label : known->second;
}

void ClassScore::add(const Decisions& decisions) {
  for (size_t row = 0; row < decisions.rows(); ++row) {
    if (decisions.marks[row].label.empty()) {
      ++unlabelled_;
      continue;
    }
    const Symbol truth = class_of(decisions.marks[row].label);
    const Decision& answer = decisions.answers[row];
    const bool known = answer.status != Status::unknown;
    ++labelled_;
    ++counts_[truth][answer.label];
    right_ += int64_t{answer.label == truth};
    right_and_known_ += int64_t{answer.label == truth && known};
    unknown_ += int64_t{!known};
  }
}

std::optional<std::string> ClassScore::strange_labels() const {
  std::set<std::string_view> labels;
  int64_t rows = 0;
  for (const auto& [truth, answers] : counts_) {
    if (classes_.contains(truth)) continue;
    labels.insert(truth.text());
    for (const auto& [answer, count] : answers) rows += count;
  }
  if (classes_.empty() || labels.empty()) return std::nullopt;
  return fmt::format(
      "the model has no class '{}'{}, so {} of {} rows count as wrong", *labels.begin(),
      labels.size() > 1 ? fmt::format(" or {} more", labels.size() - 1) : "", rows, labelled_);
}

Table ClassScore::confusion() const {
  const auto by_name = [](Symbol a, Symbol b) { return natural_less(a.text(), b.text()); };
  std::set<Symbol, decltype(by_name)> classes;
  for (const auto& [truth, answers] : counts_) {
    classes.insert(truth);
    for (const auto& [answer, count] : answers) classes.insert(answer);
  }
  Table table{.name = "confusion", .columns = {"truth"}, .matrix = true};
  if (classes.size() > kMostClassesInMatrix) return table;

  for (const Symbol truth : classes) {
    table.columns.emplace_back(truth.text());
    std::vector<Cell>& row = table.rows.emplace_back(1, std::string(truth.text()));
    const auto answers = counts_.find(truth);
    for (const Symbol answer : classes) {
      const bool seen = answers != counts_.end() && answers->second.contains(answer);
      row.emplace_back(seen ? answers->second.at(answer) : int64_t{0});
    }
  }
  return table;
}

void ClassScore::report(Report& report) const {
  if (labelled_ == 0) return;
  const auto share = [&](int64_t count) { return double(count) / double(labelled_); };
  report.add("accuracy", share(right_));
  report.add("strict_accuracy", share(right_and_known_));
  report.add("unknown", share(unknown_));
  report.add("rows", labelled_);
  report.add("unlabelled_rows", unlabelled_);
  report.tables.push_back(confusion());
  report.summary.push_back(fmt::format(
      "accuracy {:.2f}% on {} rows; strict {:.2f}%, with {:.2f}% unknown", 100 * share(right_),
      labelled_, 100 * share(right_and_known_), 100 * share(unknown_)));
}

}  // namespace radial::output
