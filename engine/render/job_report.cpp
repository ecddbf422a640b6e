#include "radial/job_report.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <tuple>

#include "engine/core/replaceable.hpp"
#include "engine/core/text.hpp"
#include "engine/description/naming.hpp"
#include "engine/render/measures.hpp"
#include "radial/files.hpp"

namespace radial {

namespace {

// A sweep's table is known by its own columns. Any other has one row, of STEP.NODE.FIGURE columns.
bool is_report_text(std::string_view head) {
  if (head.starts_with('{')) return head.find(R"("interrupted":)") != head.npos;
  if (head.starts_with('<')) return head.find("· Radial</title>") != head.npos;
  const std::string_view header = head.substr(0, head.find('\n'));
  if (header.find("pick,front,failure") != head.npos || trim(head).empty()) return true;
  const std::string_view first = header.substr(0, header.find(','));
  return std::ranges::count(head, '\n') == 2 && std::ranges::count(first, '.') >= 2 &&
         is_name(first.substr(0, first.find('.')));
}

}  // namespace

const Measure* CaseReport::find(std::string_view name) const {
  const std::string suffix = '.' + std::string(name);
  const auto fits = [&](const std::string& full) { return full == name || full.ends_with(suffix); };
  for (const Measure& measure : std::views::reverse(measures)) {
    // The chain's gates also go by their name in a report.
    if (fits(measure.name) ||
        (measure.name.ends_with(".hardware.gates") && fits(measure.name + "_estimate")))
      return &measure;
  }
  return nullptr;
}

JobReport JobReport::of(RunReport run, std::string title) {
  JobReport report{.title = std::move(title),
                   .failures = run.failures,
                   .interrupted = run.interrupted,
                   .cases = {CaseReport{}}};
  add_measures(report.cases[0], "run", std::array<const RunReport*, 1>{&run});
  report.steps.push_back({std::move(run), "run"});
  return report;
}

std::string JobReport::label(size_t case_index) const {
  std::vector<std::string> parts;
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    const std::string& value = cases[case_index].values[axis];
    if (!value.empty()) parts.push_back(axes[axis] + '=' + value);
  }
  return join(parts, " ");
}

std::vector<size_t> JobReport::front(std::string_view cost) const {
  std::vector<std::tuple<double, double, size_t>> contenders;  // less is better in both
  for (size_t index = 0; index < cases.size(); ++index) {
    const Measure* paid = cases[index].find(cost);
    const Measure* score = cases[index].find(goal.score);
    if (paid != nullptr && score != nullptr)
      contenders.emplace_back(paid->mean, goal.shortfall(score->mean), index);
  }
  std::ranges::sort(contenders);
  std::vector<size_t> indices;
  std::optional<double> least_shortfall;
  for (const auto& [paid, shortfall, index] : contenders) {
    if (least_shortfall && shortfall >= *least_shortfall) continue;
    least_shortfall = shortfall;
    indices.push_back(index);
  }
  return indices;
}

bool JobReport::is_page(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".html" || extension == ".htm";
}

void JobReport::check_output(const std::filesystem::path& file) {
  if (file != "-") require_replaceable(file, "a report", is_report_text);
}

void JobReport::write(const std::filesystem::path& file) const {
  check_output(file);
  const bool is_table = extension_of(file) == ".csv";
  AtomicFile written(file == "-" ? "/dev/stdout" : file);
  written.write(is_page(file) ? html() : is_table ? csv() : json());
  written.commit();
}

}  // namespace radial
