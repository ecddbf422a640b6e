#include "engine/jobs/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"
#include "engine/description/yaml_description.hpp"
#include "engine/graph/settings.hpp"
#include "engine/jobs/digest.hpp"
#include "engine/jobs/task_outputs.hpp"
#include "engine/plugins/registry.hpp"

namespace radial {
namespace {

namespace fs = std::filesystem;

// What sets one trial apart.
struct Variation {
  JobFile::Case values;
  std::optional<int> seed;
  std::optional<int> fold;

  std::string label() const {
    std::vector<std::string> parts;
    for (const Setting& value : values) parts.push_back(value.key + '=' + value.value);
    if (seed) parts.push_back(fmt::format("seed={}", *seed));
    if (fold) parts.push_back(fmt::format("fold={}", *fold + 1));
    return join(parts, " ");
  }
};

std::string as_file_name(std::string label) {
  for (char& letter : label) {
    const bool safe = std::isalnum(uint8_t(letter)) != 0 ||
                      std::string_view("=.-+").find(letter) != std::string_view::npos;
    if (!safe) letter = letter == ' ' ? ',' : '_';
  }
  return label.empty() ? "default" : label;
}

bool has_node_for(const Description& description, const Setting& setting) {
  return has_node(description, setting.key.substr(0, setting.key.find_first_of("./")));
}

void give_seed(Description& description, int seed) {
  for (NodeDescription& node : description.nodes) {
    if (find_parameter(*declaration_of(node), "seed") == nullptr) continue;
    node.settings.insert(node.settings.begin(), {"seed", std::to_string(seed), node.place});
  }
}

std::string slot_of(const Task& task, std::string_view step, const Options& options) {
  Digester digester;
  digester.add(step).add(to_string(task.command)).add(task.model.native());
  digester.add(options.backend ? to_string(*options.backend) : "");
  if (task.fold) digester.add(task.fold->index).add(task.fold->count);
  for (const NodeDescription& node : task.description.nodes) {
    digester.add(node.name).add(node.type).add(int64_t(node.settings.size()));
    for (const Setting& setting : node.settings) {
      digester.add(setting.key).add(setting.value);
      digester.add(fs::absolute(setting.folder / ".").lexically_normal().native());
    }
  }
  for (const Link& link : task.description.links)
    digester.add(link.from.node).add(link.from.port).add(link.to.node).add(link.to.port);
  return fmt::format("{}-{:.16}", step, hex(digester.digest()));
}

class Planner {
 public:
  Planner(const JobFile& job, const fs::path& state, const Options& options)
      : job_(job), state_(state), options_(options), claims_(options.backend) {
    plan_.steps.resize(job.steps.size());
  }

  Plan plan() && {
    const int seeds = std::max(job_.seeds, 1);
    for (size_t index = 0; index < job_.cases.size(); ++index) {
      for (int repeat = 0; repeat < int(job_.repeats()); ++repeat) {
        Variation variation{job_.cases[index]};
        if (job_.seeds > 0) variation.seed = 1 + repeat % seeds;
        if (job_.folds > 0) variation.fold = repeat / seeds;
        add_trial(index, variation);
      }
    }
    return std::move(plan_);
  }

 private:
  void define_here(Variables& variables, std::string name, std::string value) const {
    variables.define({std::move(name), std::move(value), {}, job_.path.parent_path()});
  }

  Variables variables_for(const Variation& variation) const {
    Variables variables = job_.variables;
    if (!job_.plain) define_here(variables, "case", as_file_name(variation.label()));
    if (variation.seed) define_here(variables, "seed", std::to_string(*variation.seed));
    for (const Setting& value : variation.values) {
      if (!names_parameter(value.key)) variables.define(value);
    }
    return variables;
  }

  void add_trial(size_t case_index, const Variation& variation) {
    Trial trial{variation.label(), case_index};
    Variables variables = variables_for(variation);
    std::vector<Setting> settings = job_.node_overrides;
    std::ranges::copy_if(variation.values, std::back_inserter(settings),
                         [](const Setting& value) { return names_parameter(value.key); });

    std::vector<Description> descriptions;
    for (size_t index = 0; index < job_.steps.size(); ++index) {
      Task task = make_task(job_.steps[index], variables, settings, variation);
      if (!task.model.empty())
        variables.define({job_.steps[index].name + ".model", task.model.string()});
      descriptions.push_back(task.description);
      trial.tasks.push_back(add_task(index, std::move(task)));
    }
    for (const Setting& setting : settings) require_node(descriptions, setting);
    if (job_.folds > 0) require_same_sources(descriptions);
    require_novelty(trial);
    plan_.trials.push_back(std::move(trial));
  }

  // Two trials that do the very same show a misspelt variable, or seeds that reach nothing.
  void require_novelty(const Trial& trial) {
    const auto [known, added] = cases_by_tasks_.try_emplace(trial.tasks, trial.case_index);
    if (added) return;
    if (known->second == trial.case_index)
      reject({job_.path.string()}, "seeds: no learner here has a seed, and nothing uses ${seed}");
    const JobFile::Case& twin = job_.cases[known->second];
    for (const Setting& value : job_.cases[trial.case_index]) {
      const auto other = std::ranges::find(twin, value.key, &Setting::key);
      if (other == twin.end() || other->value == value.value) continue;
      reject(value.place, fmt::format("nothing uses '{0}'; write ${{{0}}} in a step, or make the "
                                      "key NODE.PARAMETER",
                                      value.key));
    }
    reject({job_.path.string()}, fmt::format("the matrix has the case '{}' twice", trial.label));
  }

  Task make_task(const JobStep& step, const Variables& variables,
                 const std::vector<Setting>& settings, const Variation& variation) const {
    Task task{variation.label(), step.command, read_graph(step.yaml, variables)};
    task.description.file = job_.path;
    for (const Setting& setting : settings) {
      if (has_node_for(task.description, setting)) set_parameter(task.description, setting);
    }
    const bool learns = step.command != Command::run;
    if (variation.seed && learns) give_seed(task.description, *variation.seed);
    if (variation.fold) task.fold = Fold{*variation.fold, job_.folds, !learns};

    const std::optional<Setting> output = variables.find(step.yaml, "output");
    if (output && !output->value.empty()) task.model = path_of(*output);
    task.slot = slot_of(task, step.name, options_);
    task.model_is_state = learns && task.model.empty();
    if (task.model_is_state) task.model = state_ / (task.slot + ".yaml");
    return task;
  }

  size_t add_task(size_t step, Task task) {
    std::vector<Task>& tasks = plan_.steps[step];
    const auto [known, added] = indices_.try_emplace(task.slot, tasks.size());
    if (!added) return known->second;

    claims_.add(task, std::string(trim(job_.steps[step].name + ' ' + task.label)));
    task.by_item = task.command == Command::run && !task.fold && writes_by_item(task.description);
    tasks.push_back(std::move(task));
    return known->second;
  }

  static void require_node(const std::vector<Description>& steps, const Setting& setting) {
    if (std::ranges::any_of(steps, [&](const auto& step) { return has_node_for(step, setting); }))
      return;
    Description all;
    for (const Description& step : steps)
      all.nodes.insert(all.nodes.end(), step.nodes.begin(), step.nodes.end());
    set_parameter(all, setting);  // rejects it, and names the nearest node
  }

  const JobFile& job_;
  const fs::path& state_;
  const Options& options_;
  Plan plan_;
  std::map<std::string, size_t> indices_;  // by slot
  std::map<std::vector<size_t>, size_t> cases_by_tasks_;
  TaskClaims claims_;
};

}  // namespace

Plan plan_job(const JobFile& job, const fs::path& state, const Options& options) {
  return Planner(job, state, options).plan();
}

}  // namespace radial
