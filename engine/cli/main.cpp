// The command line's grammar and help.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>

#include "engine/cli/commands.hpp"
#include "radial/error.hpp"

namespace radial::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  radial launch imagesrc location=photo.jpg ! rbfnn ! imagesink location=edges.png
  radial train -o model.yaml tablesrc location=train.csv label=class ! rce
  radial launch tablesrc location=test.csv label=class ! model location=model.yaml ! score
  radial inspect rce

Exit status: 0 done, 1 failed, 2 bad usage or description.)";

constexpr const char* kLineHelp =
    R"(A pipeline is nodes joined by '!', each a type and its KEY=VALUE settings.
Give a node name=n to branch from it with `n. ! ...`, or into a port with `... ! n.target`.
`radial inspect` lists the node types.)";

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "radial " RADIAL_VERSION);
    app_.require_subcommand(1);
    app_.footer(kExamples);

    CLI::App* launch =
        command("launch", "Run a pipeline written on the command line", launch_command);
    add_line(launch);
    add_compare(add_run_options(launch));

    add_run(command("run", "Run a YAML description or job, or what is left of it", run_command));
    add_submit(command("submit", "Send a job, or what is left of it, to Slurm", submit_command));

    add_learning(
        command("train", "Fit a pipeline's learners and save them as a model", train_command));
    add_learning(command("teach", "Add new rows or classes to a model, without the old data",
                         teach_command));

    CLI::App* inspect = command(
        "inspect", "Describe a node type, a model, a pipeline or a data file", inspect_command);
    inspect->add_option(
        "what", arguments_.words,
        "With nothing, the node types are listed. A data file takes its source's KEY=VALUE");
    inspect->add_flag("--dot", arguments_.dot, "Draw the pipeline, for Graphviz");
    inspect->add_flag("--reference", arguments_.reference, "Describe every node type, in Markdown");
    add_set(inspect);

    add_export(
        command("export", "Write a model as C for a microcontroller, or as RTL", export_command));
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (argc > 1 && argv[1][0] != '-' && app_.get_subcommands().empty())
        throw UsageError(std::string("unknown command '") + argv[1] +
                         "'; `radial --help` lists them");
      if (argc == 1) std::fputs(app_.help().c_str(), stderr);
      return argc > 1 && app_.exit(error) == 0 ? kDone : kBadUsage;
    }
    return action_(arguments_);
  }

 private:
  using Action = int (*)(const Arguments&);

  CLI::App* command(const char* name, const char* help, Action action) {
    return app_.add_subcommand(name, help)->footer("")->callback([this, action] {
      action_ = action;
    });
  }

  void add_line(CLI::App* command) {
    command->add_option("pipeline", arguments_.words, "A launch line, or a YAML description")
        ->required();
    command->footer(kLineHelp);
  }

  void add_set(CLI::App* command) {
    command->add_option("--set", arguments_.sets, "Override NODE.PARAMETER, or a YAML variable")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
  }

  CLI::App* add_run_options(CLI::App* command) {
    const auto choose = [this](const std::string& word) {
      arguments_.backend =
          word == to_string(Backend::hardware) ? Backend::hardware : Backend::software;
    };
    command
        ->add_option_function<std::string>("--backend", choose,
                                           "Switch every node that has both backends")
        ->check(CLI::IsMember({"software", "hardware"}));
    add_set(command);
    command->add_option("--threads", arguments_.threads, "Workers; by default one a core")
        ->check(CLI::Range(1, 1024));
    command
        ->add_option("--report", arguments_.reports,
                     "Write the figures as a page (.html), a table (.csv) or JSON; - is stdout")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command->add_flag("-q,--quiet", arguments_.quiet, "Show no progress and no notes");
    return command;
  }

  void add_compare(CLI::App* command) {
    command->add_flag("--compare", arguments_.compare,
                      "Run both backends, and name their first difference");
  }

  void add_job(CLI::App* command) {
    command->add_option("file", arguments_.words, "The YAML file")
        ->required()
        ->expected(1)
        ->check(CLI::ExistingFile);
    add_run_options(command);
    command
        ->add_option("--state", arguments_.state,
                     "Where the job remembers its work; by default below ~/.local/state/radial")
        ->type_name("FOLDER");
    CLI::Option* fresh = command->add_flag("--fresh", arguments_.fresh, "Do finished work again");
    command->add_flag("--dry-run", arguments_.dry_run, "List the work, and do none")
        ->excludes(fresh);
  }

  void add_run(CLI::App* command) {
    add_job(command);
    add_compare(command);
    // For the scripts that `submit` writes; an empty group is left out of the help.
    command->add_option("--part", arguments_.part)->expected(3)->group("");
    command->add_flag("--merge", arguments_.merge)->group("");
  }

  void add_submit(CLI::App* command) {
    add_job(command);
    command->get_option("--threads")->description("Cores for each of Slurm's tasks; by default 1");
    command->add_option("--tasks", arguments_.slurm.tasks, "The most tasks in a step's array")
        ->capture_default_str()
        ->check(CLI::Range(1, 100'000));
    command
        ->add_option("--sbatch", arguments_.slurm.sbatch,
                     "An option for sbatch, as --sbatch=--partition=long")
        ->type_name("OPTION")
        ->allow_extra_args(false);
    command->add_flag("--wait", arguments_.slurm.wait, "Wait for the end, and exit as the job did");
  }

  void add_learning(CLI::App* command) {
    add_line(command);
    command->add_option("-o,--output", arguments_.output, "The model file to write")
        ->required()
        ->type_name("FILE");
    add_run_options(command);
  }

  void add_export(CLI::App* command) {
    ExportOptions& options = arguments_.exporting;
    const auto choose = [&options](const std::string& word) {
      options.format = word == "rtl" ? ExportFormat::rtl : ExportFormat::c;
    };
    command->add_option("model", arguments_.model, "A model file, or a node that ships with one")
        ->required();
    command->add_option_function<std::string>("--format", choose, "C99, or SystemVerilog")
        ->check(CLI::IsMember({"c", "rtl"}))
        ->required();
    command->add_option("-o,--output", arguments_.output, "The folder; an export in it is replaced")
        ->required()
        ->type_name("DIR");
    command->add_option("--name", options.name, "The prefix of names; by default the model file's");
    command->add_option("--golden", arguments_.words, "Take the golden vectors from this source")
        ->type_name("TYPE KEY=VALUE");
    command
        ->add_option("--max-samples", options.max_samples,
                     "The room for a whole recording; by default 2 s, and at least 1024")
        ->check(CLI::Range(1, 1 << 22));
    add_set(command);
    command->get_option("--set")->description("Set a PARAMETER or NODE.PARAMETER of the model");
  }

  CLI::App app_{"Radial: image and sensor pipelines on radial-basis networks", "radial"};
  Arguments arguments_;
  Action action_ = nullptr;
};

}  // namespace
}  // namespace radial::cli

int main(int argc, char** argv) try {
  const int status = radial::cli::CommandLine().run(argc, argv);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw radial::Error("cannot write to standard output");
  return status;
} catch (const std::exception& error) {
  std::fprintf(stderr, "radial: error: %s\n", error.what());
  return dynamic_cast<const radial::UsageError*>(&error) != nullptr ? radial::cli::kBadUsage
                                                                    : radial::cli::kFailed;
}
