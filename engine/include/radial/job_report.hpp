#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "radial/run_report.hpp"

namespace radial {

/// With seeds or folds, its figures are means and its confusion matrices are sums.
struct StepReport : RunReport {
  std::string name;
  size_t skipped = 0;           ///< Items that an earlier run had finished.
  bool reused = false;          ///< Nothing was left to do: the figures are an earlier run's.
  std::filesystem::path model;  ///< What it trained; with seeds or folds, the first.
};

/// A figure over a case's seeds and folds.
struct Measure {
  std::string name;  ///< "STEP.NODE.FIGURE"; the whole chain's are "STEP.hardware.FIGURE".
  double mean = 0;
  double deviation = 0;
};

/// One combination of the matrix's values.
struct CaseReport {
  std::vector<std::string> values;  ///< One for each of the job's axes; empty where it has none.
  std::vector<Measure> measures;
  std::string failure;

  /// The last measure whose name ends in `name`, such as "accuracy" or "result.accuracy".
  const Measure* find(std::string_view name) const;
};

/// The question that a sweep answers: the least `cost` with a `score` that reaches `bound`.
struct Goal {
  std::string score;
  std::string cost;
  std::optional<double> bound;
  bool lower_is_better = false;

  /// A score, signed so that less is better.
  double shortfall(double value) const { return lower_is_better ? value : -value; }
};

struct JobReport {
  std::string title;
  std::vector<StepReport> steps;      ///< Of the case `shown`.
  std::vector<ItemFailure> failures;  ///< Items, and whole cases.
  bool interrupted = false;

  std::vector<std::string> axes;  ///< The matrix's keys.
  std::vector<CaseReport> cases;
  size_t repeats = 1;                ///< Seeds x folds.
  std::vector<std::string> columns;  ///< The measures that the table of cases shows.
  Goal goal;
  std::optional<size_t> pick;  ///< The case that answers the goal.
  size_t shown = 0;            ///< The pick, or else the case with the best score.

  /// A single run as a job of one step, so that it can be rendered like one.
  static JobReport of(RunReport run, std::string title);

  bool succeeded() const { return failures.empty() && !interrupted; }
  bool is_sweep() const { return !axes.empty() || repeats > 1; }
  /// "neurons=16 metric=l1"
  std::string label(size_t case_index) const;
  /// The Pareto front, cheapest first: each of these cases scores better than all cheaper ones.
  std::vector<size_t> front(std::string_view cost) const;

  /// What the command line prints: the nodes' summaries, or a sweep's table and its pick.
  std::string text() const;
  /// The last step as RunReport::json() gives it, with "steps" and "sweep" where there are any.
  std::string json() const;
  /// A row for each case, a column for each measure.
  std::string csv() const;
  /// One page that needs no other file.
  std::string html() const;

  /// Whether `file` is named as a page, which is the format that shows pictures.
  static bool is_page(const std::filesystem::path& file);
  /// Throws UsageError if `file` holds anything but a report. write() checks this too.
  static void check_output(const std::filesystem::path& file);

  /// Atomically, as its extension says: .html, .csv, or else JSON. "-" is standard output.
  void write(const std::filesystem::path& file) const;
};

}  // namespace radial
