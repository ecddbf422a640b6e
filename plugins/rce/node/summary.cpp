#include "plugins/rce/node/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace radial::rce {
namespace {

double share_of(size_t part, const Validation& validation) {
  return static_cast<double>(part) / static_cast<double>(validation.rows);
}

void report_confusions(const Validation& validation, const State& state, Report& report) {
  constexpr size_t kPrinted = 3;
  constexpr size_t kListed = 20;
  std::vector<std::pair<std::pair<Label, Label>, size_t>> worst(validation.confusions.begin(),
                                                                validation.confusions.end());
  if (worst.empty()) return;
  std::ranges::stable_sort(worst, std::greater(), [](const auto& entry) { return entry.second; });
  worst.resize(std::min(worst.size(), kListed));
  Table table{"main_confusions", {"label", "taken_for", "rows"}};
  std::string line = "main confusions:";
  for (const auto& [labels, count] : worst) {
    const std::string truth(state.classes[labels.first].text());
    const std::string answer(state.classes[labels.second].text());
    if (table.rows.size() < kPrinted) {
      line += fmt::format("{} {} taken for {} ({})", table.rows.empty() ? "" : ",", truth, answer,
                          count);
    }
    table.rows.push_back({truth, answer, static_cast<int64_t>(count)});
  }
  report.tables.push_back(std::move(table));
  report.summary.push_back(std::move(line));
}

void report_validation(const Validation& validation, size_t classes, Report& report) {
  if (validation.rows == 0) {
    report.summary.emplace_back("not validated: that needs a class with two rows or more");
    return;
  }
  const double accuracy = share_of(validation.right, validation);
  const double unknown = share_of(validation.unknown, validation);
  report.add("validated_rows", validation.rows);
  report.add("validated_accuracy", accuracy);
  report.add("validated_strict_accuracy", share_of(validation.right_and_known, validation));
  report.add("validated_unknown", unknown);
  const std::string lead = classes == 1 ? "one class, validated"
                                        : fmt::format("validated accuracy {:.2f}%", 100 * accuracy);
  report.summary.push_back(fmt::format("{} on {} held-out rows, {:.1f}% of them unknown", lead,
                                       validation.rows, 100 * unknown));
}

}  // namespace

void Summary::report(const State& state, Report& report) const {
  report.add("training_rows", kept_rows);
  if (kept_rows < labelled_rows) {
    report.summary.push_back(
        fmt::format("learned from a sample of {} of the {} rows", kept_rows, labelled_rows));
  }
  if (taught) {
    report.summary.push_back(
        fmt::format("taught {} rows, and now gets {} of them right", kept_rows, validation.right));
  } else {
    report_validation(validation, state.classes.size(), report);
  }
  report_confusions(validation, state, report);
  const Network& network = state.model.network;
  report.summary.push_back(fmt::format("model: {} neurons x {} bytes, {} bytes in all",
                                       network.size(), network.bytes, state.model_bytes()));
}

}  // namespace radial::rce
