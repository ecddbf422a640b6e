#include "engine/jobs/job_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"
#include "engine/description/yaml_description.hpp"
#include "engine/jobs/matrix.hpp"
#include "radial/job.hpp"

namespace radial {
namespace {

constexpr std::array<std::string_view, 3> kCommandWords{"run", "train", "teach"};
constexpr int kMostRepeats = 1000;  // seeds, and folds

int whole_number(const Setting& setting, int least, int most) {
  const std::optional<double> number = parse_number(trim(setting.value));
  if (!number || *number != std::trunc(*number) || *number < least || *number > most) {
    reject(setting.place, fmt::format("{}: expected a whole number from {} to {}, found '{}'",
                                      setting.key, least, most, setting.value));
  }
  return int(*number);
}

Command read_command(const Yaml& step) {
  const Yaml* written = step.find("command");
  if (written == nullptr) return Command::run;
  const std::string& word = written->text("command");
  const auto* found = std::ranges::find(kCommandWords, word);
  if (found == kCommandWords.end()) {
    reject(written->place(),
           fmt::format("unknown command '{}'{}", word,
                       suggest(word, {kCommandWords.begin(), kCommandWords.end()})));
  }
  return Command(found - kCommandWords.begin());
}

std::vector<JobStep> read_steps(const Yaml& root) {
  const Yaml* written = root.find("steps");
  if (written == nullptr) return {{"run", Command::run, root}};
  for (const char* key : {"nodes", "links"}) {
    if (const Yaml* stray = root.find(key))
      reject(stray->place(), fmt::format("in a job with steps, '{}' belongs to a step", key));
  }
  std::vector<JobStep> steps;
  for (const auto& [name, place, step] : written->map("steps")) {
    require_name(name, place);
    step.allow_keys("a step", {"command", "output", "nodes", "links"});
    steps.push_back({name, read_command(step), step});
    if (steps.back().command == Command::run && step.find("output") != nullptr)
      reject(place, fmt::format("{}: 'output' names a model, so it needs 'command: train'", name));
  }
  if (steps.empty()) reject(written->place(), "expected at least one step");
  return steps;
}

void read_repeats(JobFile& job, const Yaml& root) {
  if (const std::optional<Setting> seeds = job.variables.find(root, "seeds"))
    job.seeds = whole_number(*seeds, 1, kMostRepeats);
  const std::optional<Setting> folds = job.variables.find(root, "folds");
  if (!folds) return;
  job.folds = whole_number(*folds, 2, kMostRepeats);
  if (job.steps.front().command != Command::train || job.steps.back().command != Command::run ||
      std::ranges::count(job.steps, Command::teach, &JobStep::command) > 0) {
    reject(folds->place, "folds: expected steps that train and then run, and none that teaches");
  }
}

Goal read_goal(const Variables& variables, const Yaml& pick) {
  pick.allow_keys("pick", {"score", "at-least", "at-most", "cost"});
  const auto text = [&](std::string_view key) {
    return variables.find(pick, key).value_or(Setting{}).value;
  };
  const std::optional<Setting> least = variables.find(pick, "at-least");
  const std::optional<Setting> most = variables.find(pick, "at-most");
  if (least && most) reject(most->place, "expected at-least or at-most, found both");

  Goal goal{.score = text("score"), .cost = text("cost"), .lower_is_better = most.has_value()};
  if (const std::optional<Setting>& bound = least ? least : most) {
    goal.bound = parse_number(trim(bound->value));
    if (!goal.bound) {
      reject(bound->place, fmt::format("{}: expected a number, such as 0.99, found '{}'",
                                       bound->key, bound->value));
    }
  }
  return goal;
}

}  // namespace

std::string_view to_string(Command command) { return kCommandWords.at(size_t(command)); }

JobFile read_job_file(const std::filesystem::path& file, std::span<const std::string> overrides) {
  const Yaml root = read_description_file(file);
  root.allow_keys("a description",
                  {"nodes", "links", "vars", "steps", "matrix", "seeds", "folds", "pick", "show"});
  JobFile job{.path = file,
              .overrides = {overrides.begin(), overrides.end()},
              .plain = std::ranges::none_of(std::array{"steps", "matrix", "seeds"},
                                            [&](const char* key) { return root.find(key); }),
              .variables = {root.find("vars"), file.parent_path()},
              .steps = read_steps(root)};

  Matrix matrix(root.find("matrix"));
  for (const std::string& assignment : overrides) {
    Setting setting = parse_override(assignment);
    if (matrix.replace_axis(setting)) continue;
    if (names_parameter(setting.key)) {
      job.node_overrides.push_back(std::move(setting));
    } else {
      job.variables.assign(setting);
    }
  }
  read_repeats(job, root);
  job.axes = matrix.axes();
  job.cases = matrix.cases(job.variables, Job::kMaxRuns / (job.steps.size() * job.repeats()));
  if (job.cases.empty()) {
    reject({file.string()},
           fmt::format("more than the limit of {} runs (cases x seeds x folds x steps)",
                       Job::kMaxRuns));
  }

  if (const Yaml* pick = root.find("pick")) job.goal = read_goal(job.variables, *pick);
  if (const auto show = job.variables.find(root, "show")) job.show = split_list(show->value);
  return job;
}

}  // namespace radial
