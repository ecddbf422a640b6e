#include "engine/jobs/listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/render/graph_text.hpp"
#include "engine/render/text_table.hpp"
#include "radial/inspect.hpp"

namespace radial {
namespace {

std::string work_left(const Outcome& outcome) {
  if (outcome.error) std::rethrow_exception(outcome.error);
  if (outcome.state == Outcome::State::unreached) return "to check after the step before";
  const std::string items = fmt::format("{} item{}", outcome.items, outcome.items == 1 ? "" : "s");
  if (outcome.state == Outcome::State::ended) return "done: " + items;
  if (!outcome.by_item) return "to do: " + items;
  return fmt::format("to do: {} of {}", outcome.pending_items.size(), items);
}

std::string matrix_text(const JobFile& job) {
  TextRows rows;
  for (const std::string& axis : job.axes) {
    std::vector<std::string> values;
    for (const JobFile::Case& each : job.cases) {
      const auto found = std::ranges::find(each, axis, &Setting::key);
      if (found != each.end() && std::ranges::count(values, found->value) == 0)
        values.push_back(found->value);
    }
    rows.push_back({axis, join(values)});
  }
  if (rows.empty()) return "";
  return fmt::format("matrix, {} cases\n{}", job.cases.size(), aligned(rows));
}

}  // namespace

std::string list_work(const Schedule& schedule, const Outcomes& outcomes) {
  std::string text;
  for (size_t step = 0; step < outcomes.size(); ++step) {
    for (size_t index = 0; index < outcomes[step].size(); ++index) {
      const Outcome& outcome = outcomes[step][index];
      const std::string name =
          schedule.job.steps[step].name + ' ' + schedule.plan.steps[step][index].label;
      text += fmt::format("{}: {}\n", trim(name), work_left(outcome));
      for (const std::string& item : outcome.pending_items) text += fmt::format("  {}\n", item);
    }
  }
  return text + fmt::format("state: {}\n", schedule.state.string());
}

std::string describe_job(const JobFile& job, const Plan& plan) {
  if (job.plain) return describe_pipeline(plan.steps[0][0].description);
  std::string text = matrix_text(job);
  if (job.seeds > 0) text += fmt::format("seeds: {}\n", job.seeds);
  if (job.folds > 0) text += fmt::format("folds: {}\n", job.folds);
  for (size_t step = 0; step < job.steps.size(); ++step) {
    const std::vector<Task>& tasks = plan.steps[step];
    text += fmt::format("{}step {}: {}", text.empty() ? "" : "\n", job.steps[step].name,
                        to_string(job.steps[step].command));
    if (tasks.size() > 1) text += fmt::format(", {} times; the first", tasks.size());
    text += '\n' + graph_text(tasks[0].description);
  }
  return text;
}

std::string draw_job(const JobFile& job, const Plan& plan) {
  if (job.plain) return draw_pipeline(plan.steps[0][0].description);
  std::string clusters;
  for (size_t step = 0; step < job.steps.size(); ++step) {
    const std::string& name = job.steps[step].name;
    clusters += fmt::format("subgraph \"cluster_{0}\" {{\n  label=\"{0}: {1}\";\n{2}}}\n", name,
                            to_string(job.steps[step].command),
                            dot_statements(plan.steps[step][0].description, name + ':'));
  }
  return dot_graph(clusters);
}

}  // namespace radial
