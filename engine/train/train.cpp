// `radial train` and `radial teach`: a pass over the data for each learner, then the model.
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>

#include "engine/core/messages.hpp"
#include "engine/description/naming.hpp"
#include "engine/graph/settings.hpp"
#include "engine/graph/topology.hpp"
#include "engine/graph/wiring.hpp"
#include "engine/nodes/model_node.hpp"
#include "engine/plugins/registry.hpp"
#include "engine/run/session.hpp"
#include "engine/run/stopwatch.hpp"
#include "engine/train/assemble.hpp"
#include "engine/train/fit.hpp"
#include "engine/train/spool.hpp"
#include "radial/pipeline.hpp"

namespace radial {
namespace {

enum class Lesson : uint8_t { from_scratch, on_top };

// It changes whenever a file is written, since outputs are renamed into place. 0 if there is none.
ino_t inode_of(const std::filesystem::path& file) {
  struct stat status {};
  return ::stat(file.c_str(), &status) == 0 ? status.st_ino : 0;
}

class Training {
 public:
  Training(const Description& written, Lesson lesson, Options options)
      : resolved_(resolve(written, Purpose::train, options)),
        options_(std::move(options)),
        lesson_(lesson) {
    if (options_.compare) {
      throw UsageError(
          "--compare runs a trained pipeline; to compare training, train once on each backend");
    }
    // Every pass reads the same data, and would say the same things about it.
    options_.messages = once_each(std::move(options_.messages));
    for (const NodeDescription& node : resolved_.nodes) {
      if (is_pupil(node)) pupils_.push_back(node.name);
    }
    if (pupils_.empty()) {
      throw UsageError(
          lesson == Lesson::on_top
              ? "nothing to teach: expected `model location=FILE` with a classifier in it"
              : "nothing to train: expected a node that learns, such as rce or rbfnn");
    }
  }

  RunReport run(const std::filesystem::path& model_file) {
    double seconds = 0;
    {
      const Stopwatch stopwatch(&seconds);
      check_and_spool(model_file);
      ModelFile model;
      for (const std::string& name : pupils_) model = fit(name);
      if (has_sinks_) run_sinks();
      save_model(model, model_file);
    }
    report_.seconds = seconds;
    report_.links = resolved_.links;
    std::ranges::sort(report_.nodes, {},
                      [&](const NodeReport& node) { return node_index(resolved_, node.name); });
    return report_;
  }

 private:
  bool is_pupil(const NodeDescription& description) const {
    const auto node = declaration_of(description);
    const auto* learner = dynamic_cast<const Learner*>(node.get());
    if (learner == nullptr || description.type == ModelNode::kType) return false;
    return lesson_ == Lesson::on_top ? description.learned && learner->teachable()
                                     : !description.learned;
  }

  void check_and_spool(const std::filesystem::path& model_file) {
    Resolved whole = resolved_;
    // Of all that is read, only the model that is taught may be replaced, and only by itself.
    std::error_code absent;
    const std::string& taught = whole.nodes[node_index(whole, pupils_.back())].place.file;
    if (lesson_ == Lesson::on_top && std::filesystem::equivalent(taught, model_file, absent))
      std::erase(whole.files_read, taught);
    Options options = options_;
    options.other_outputs.push_back(model_file);
    Session session(whole, options, {pupils_.begin(), pupils_.end()});
    check_savable(session.graph().vertex(pupils_.back()));
    session.runner();
    check_model_output(model_file);
    options_.other_outputs.clear();

    for (const Vertex& vertex : session.graph().vertices()) {
      has_sinks_ |= vertex.node->outputs().empty();
      for (const OutputPort* out : vertex.node->outputs())
        wishes_[vertex.node->name()].push_back(out->wish());
      if (vertex.source() == nullptr || !vertex.source()->live()) continue;
      const std::string& name = vertex.node->name();
      const Wish& wish = wishes_[name].front();
      keep(spool_source(resolved_, name, wish, options_for("recording")).node(name), true);
    }
  }

  ModelFile fit(const std::string& name) {
    Session session({upstream_of(resolved_, name)}, options_for("reading for " + name), {name});
    Vertex& vertex = session.graph().vertex(name);
    const ino_t old_trace = inode_of(trace_of(*vertex.node));
    for (const Vertex& each : session.graph().vertices()) {
      if (each.source() != nullptr || &each == &vertex) restore_wishes(*each.node);
    }
    session.runner(BadItem::is_fatal).run();
    const RunReport reading = session.report();
    if (reading.interrupted) throw Error("interrupted; no model was written");
    if (reading.rows == 0 || !vertex.negotiated)
      throw Error(fmt::format("{}: there is no data to learn from", name));
    for (const NodeReport& node : reading.nodes) keep(node, false);
    report_.items = reading.items;
    report_.rows = reading.rows;

    double seconds = reading.node(name).seconds;
    {
      const Stopwatch stopwatch(&seconds);
      fit_learner(vertex, options_);
    }
    NodeReport learned = vertex.report(options_.pictures);
    learned.seconds = seconds;
    keep(std::move(learned), true);

    NodeDescription& fitted = resolved_.nodes[node_index(resolved_, name)] = as_fitted(vertex);
    // A trace that was written shows the learning, so no later pass may replace it.
    const auto is_trace = [](const Setting& setting) { return setting.key == kTraceKey; };
    if (inode_of(trace_of(*vertex.node)) != old_trace) std::erase_if(fitted.settings, is_trace);
    session.graph().prepare();
    session.graph().negotiate();
    return assemble_model(vertex);
  }

  // A pass leaves out the learner's consumers, but the data and the learning must suit them.
  void restore_wishes(const Node& node) {
    auto wish = wishes_[node.name()].begin();
    for (OutputPort* out : node.outputs()) Wiring::set_wish(*out, *wish++);
  }

  void run_sinks() {
    Session session(resolved_, options_);
    session.runner(BadItem::is_fatal).run();
    const RunReport last = session.report();
    if (last.interrupted) throw Error("interrupted; no model was written");
    for (const NodeReport& node : last.nodes) keep(node, false);
    report_.used_stdout = last.used_stdout;
  }

  // A node's report is that of its last pass, unless an earlier one was `final`.
  void keep(NodeReport node, bool final) {
    if (final_.contains(node.name)) return;
    if (final) final_.insert(node.name);
    std::erase_if(report_.nodes, [&](const NodeReport& kept) { return kept.name == node.name; });
    report_.nodes.push_back(std::move(node));
  }

  Options options_for(std::string activity) const {
    Options options = options_;
    if (!options.progress) return options;
    options.progress = [inner = options_.progress,
                        activity = std::move(activity)](RunProgress progress) {
      progress.activity = activity;
      inner(progress);
    };
    return options;
  }

  Resolved resolved_;
  Options options_;
  Lesson lesson_;
  std::vector<std::string> pupils_;
  std::map<std::string, std::vector<Wish>> wishes_;
  bool has_sinks_ = false;
  RunReport report_;
  std::set<std::string> final_;
};

}  // namespace

RunReport train(const Description& description, const std::filesystem::path& model,
                Options options) {
  return Training(description, Lesson::from_scratch, std::move(options)).run(model);
}

RunReport teach(const Description& description, const std::filesystem::path& model,
                Options options) {
  return Training(description, Lesson::on_top, std::move(options)).run(model);
}

}  // namespace radial
