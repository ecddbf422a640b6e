#include "engine/cli/commands.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <functional>

#include "engine/cli/outcome.hpp"
#include "radial/inspect.hpp"
#include "radial/job.hpp"
#include "radial/pipeline.hpp"

namespace radial::cli {
namespace {

Description read_pipeline(const Arguments& arguments) {
  if (arguments.words.size() == 1 && names_yaml_file(arguments.words[0]))
    return Description::load(arguments.words[0], arguments.sets);
  Description description = Description::parse(arguments.words);
  for (const std::string& assignment : arguments.sets) description.set(assignment);
  return description;
}

int execute(const Arguments& arguments, const std::string& title,
            const std::function<RunReport(const Description&, Options)>& action) {
  Console console(arguments.quiet);
  RunReport report = action(read_pipeline(arguments), options_for(arguments, console));
  return conclude(JobReport::of(std::move(report), title), arguments, console);
}

std::string inspection(const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.words;
  if (arguments.reference) return node_reference();
  if (words.empty()) return describe_node_types();

  const std::string& first = words[0];
  if (names_yaml_file(first) && is_model_file(first)) return describe_model(first);
  const bool is_word = first.find_first_of(" !") == std::string::npos;
  const bool is_file = std::filesystem::is_regular_file(first) ||
                       (is_word && first.find_first_of("./") != std::string::npos);
  if (is_file && !names_yaml_file(first)) return describe_data(first, std::span(words).subspan(1));
  if (words.size() == 1 && is_word && !names_yaml_file(first)) return describe_node_type(first);

  if (words.size() == 1 && names_yaml_file(first)) {
    const Job job = Job::load(first, arguments.sets);
    return arguments.dot ? job.draw() : job.describe();
  }
  const Description description = read_pipeline(arguments);
  return arguments.dot ? draw_pipeline(description) : describe_pipeline(description);
}

}  // namespace

int launch_command(const Arguments& arguments) {
  return execute(arguments, "radial launch", [](const Description& description, Options options) {
    return Pipeline(description, std::move(options)).run();
  });
}

int train_command(const Arguments& arguments) {
  return execute(arguments, "Training of " + arguments.output,
                 [&](const Description& description, Options options) {
                   return train(description, arguments.output, std::move(options));
                 });
}

int teach_command(const Arguments& arguments) {
  return execute(arguments, "Teaching of " + arguments.output,
                 [&](const Description& description, Options options) {
                   return teach(description, arguments.output, std::move(options));
                 });
}

int inspect_command(const Arguments& arguments) {
  fmt::print("{}", inspection(arguments));
  return kDone;
}

int export_command(const Arguments& arguments) {
  ExportOptions options = arguments.exporting;
  options.settings = arguments.sets;
  if (!arguments.words.empty()) options.golden = Description::parse(arguments.words);
  fmt::print("{}", export_model(arguments.model, arguments.output, options));
  return kDone;
}

}  // namespace radial::cli
