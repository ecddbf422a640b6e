#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "embedded/kPageAssets.hpp"
#include "engine/render/job_text.hpp"
#include "engine/render/page/markup.hpp"

namespace radial {
namespace page {
namespace {

std::string case_row(const JobReport& report, size_t index, bool on_front) {
  const CaseReport& each = report.cases[index];
  const char* mark = report.pick == index ? "pick" : on_front ? "front" : "";
  std::string cells;
  for (const std::string& value : each.values) cells += fmt::format("<td>{}</td>", escaped(value));
  for (const std::string& column : report.columns) {
    const Measure* measure = each.find(column);
    cells += measure == nullptr ? "<td></td>"
                                : fmt::format(R"(<td data-value="{}">{}</td>)", measure->mean,
                                              measure_text(report, each, column));
  }
  return fmt::format(R"(<tr class="{}" data-case="{}"><td class="mark" title="{}">{}</td>{}</tr>)",
                     mark, index, escaped(each.failure), each.failure.empty() ? mark : "failed",
                     cells);
}

std::string sortable_cases(const JobReport& report) {
  std::string markup = R"(<div class="scroll"><table id="cases"><thead><tr>)"
                       R"(<th class="mark"><button>note</button></th>)";
  for (const auto* names : {&report.axes, &report.columns}) {
    for (const std::string& name : *names) {
      const size_t last_part = name.rfind('.') + 1;  // 0 if it has only one
      markup += fmt::format("<th><button><small>{}</small>{}</button></th>",
                            escaped(name.substr(0, last_part)), escaped(name.substr(last_part)));
    }
  }
  markup += "</tr></thead><tbody>";
  const std::vector<size_t> front = report.front(report.goal.cost);
  for (size_t index = 0; index < report.cases.size(); ++index)
    markup += case_row(report, index, std::ranges::count(front, index) > 0);
  return markup + "</tbody></table></div>";
}

// By enough to be worth a plot, which would blow up any difference to its full width.
bool varies(const JobReport& report, const std::string& name) {
  constexpr double kLeastRatio = 1.02;
  std::vector<double> means;
  for (const CaseReport& each : report.cases) {
    if (const Measure* measure = each.find(name)) means.push_back(measure->mean);
  }
  return !means.empty() && std::ranges::max(means) > kLeastRatio * std::ranges::min(means);
}

std::string sweep_section(const JobReport& report) {
  if (report.axes.empty()) return "";
  std::string plots = plot_figure(report, report.goal.cost);
  const std::string other_cost = report.goal.cost == "cycles" ? "gates" : "cycles";
  if (varies(report, other_cost)) plots += plot_figure(report, other_cost);
  if (!plots.empty()) {
    plots = fmt::format(
        R"(<div class="plots">{}</div><p class="legend"><i class="front"></i>Pareto front <i></i>other )"
        R"(cases{}{}</p>)",
        plots, report.pick ? R"( <i class="pick"></i>pick)" : "",
        report.goal.bound ? R"( <i class="bound"></i>goal)" : "");
  }
  return fmt::format(
      R"(<section><h2>Sweep</h2><p class="facts">{} cases{}.{}</p>{}{}</section>)",
      report.cases.size(),
      report.repeats > 1 ? fmt::format(", each the mean ± deviation of {} runs", report.repeats)
                         : "",
      std::ranges::count(report.columns, "cycles") == 0
          ? ""
          : " Gates (an estimate), memory and cycles (for one input row or frame) are those of the "
            "whole hardware chain.",
      plots, sortable_cases(report));
}

std::string headline(const JobReport& report) {
  std::string markup;
  if (const std::string line = verdict(report); !line.empty())
    markup =
        fmt::format(R"(<p class="verdict {}">{}</p>)", report.pick ? "" : "missed", escaped(line));
  std::string tiles;
  for (const std::string& column : report.columns) {
    const std::string value = measure_text(report, report.cases[report.shown], column);
    if (!value.empty()) tiles += tile(column, value);
  }
  return report.is_sweep() ? markup + R"(<div class="tiles">)" + tiles + "</div>" : markup;
}

std::string failure_section(const JobReport& report) {
  constexpr size_t kMostListed = 200;
  if (report.succeeded()) return "";
  std::string lines = report.interrupted ? "<li>The run was interrupted.</li>" : "";
  const size_t listed = std::min(report.failures.size(), kMostListed);
  for (const ItemFailure& failure : std::span(report.failures).first(listed))
    lines += fmt::format("<li>{}</li>", escaped(failure.message));
  if (listed < report.failures.size())
    lines +=
        fmt::format("<li>… and {} more, in the JSON report.</li>", report.failures.size() - listed);
  return fmt::format(R"(<section class="failures"><h2>Failures</h2><ul>{}</ul></section>)", lines);
}

}  // namespace
}  // namespace page

// The last step comes first: it has the result. The page may load nothing from anywhere.
std::string JobReport::html() const {
  std::string body =
      page::headline(*this) + page::failure_section(*this) + page::sweep_section(*this);
  for (const StepReport& step : std::views::reverse(steps))
    body += page::step_section(step, *this) + '\n';
  const auto& [style, script] = embedded::kPageAssets;
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0} · Radial</title>
<style>{1}</style>
<main>
<header><span>Radial report</span><h1>{0}</h1></header>
{2}
</main>
<script>{3}</script>
</html>
)",
                     page::escaped(title), style.text, body, script.text);
}

}  // namespace radial
