#include "engine/jobs/survey.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "engine/plugins/library.hpp"
#include "engine/plugins/registry.hpp"

namespace radial {

namespace fs = std::filesystem;

namespace {

// By content, so that a cluster's nodes may each have their own copy. Once a process, since a
// library is never unloaded.
Digest code_digest(const fs::path& library) {
  static std::mutex mutex;
  static std::map<fs::path, Digest> known;
  const std::lock_guard lock(mutex);
  const auto found = known.find(library);
  if (found != known.end()) return found->second;
  return known[library] = Digester().add_content(library).digest();
}

// Unlike a terminal, a pipe or a window.
bool is_ordinary_file(const fs::path& file) {
  std::error_code absent;
  return !file.empty() && file != "-" && !file.native().starts_with("/dev/std") &&
         !fs::is_other(file, absent);
}

}  // namespace

Survey::Survey(const Task& task, const Options& options,
               const std::vector<fs::path>& earlier_inputs)
    : task_(task), description_(task.description) {
  open(options, earlier_inputs);
  if (task.fold) {
    description_ =
        with_fold(std::move(description_), *task.fold, session_->graph(), feeder_->items().size());
    open(options, earlier_inputs);
  }
  repeatable_ = !feeder_->items().empty();
  for (const Vertex& vertex : session_->graph().vertices()) examine(vertex);
  if (repeatable_) recipe_ = digest_recipe();
}

void Survey::open(const Options& options, const std::vector<fs::path>& earlier_inputs) {
  const bool learns = task_.command != Command::run;
  Resolved resolved = resolve(description_, learns ? Purpose::train : Purpose::run, options);
  models_ = resolved.files_read;
  std::erase(models_, description_.file);
  resolved.files_read.insert(resolved.files_read.end(), earlier_inputs.begin(),
                             earlier_inputs.end());

  Options checked = options;
  checked.other_outputs.push_back(task_.model);
  const std::set<std::string> fitting = learns ? untrained(resolved) : std::set<std::string>();
  session_.emplace(std::move(resolved), std::move(checked), fitting);
  if (!learns) session_->graph().require_sinks();
  feeder_ = &session_->runner().feeder();
}

void Survey::examine(const Vertex& vertex) {
  if (!repeatable_) return;
  const Item& first = feeder_->items().front();
  if (const Source* source = vertex.source()) {
    repeatable_ =
        !source->live() && std::ranges::all_of(feeder_->files_of(first), is_ordinary_file);
  } else if (const auto* writer = dynamic_cast<const FileWriter*>(vertex.node.get())) {
    writers_.push_back(writer);
    repeatable_ = is_ordinary_file(writer->file_for(first));
  } else {
    for (const Parameter* parameter : vertex.node->parameters()) {
      const auto* path = dynamic_cast<const Param<Path>*>(parameter);
      if (path != nullptr && path->optional()) other_files_.push_back(**path);
    }
  }
}

Digest Survey::digest_recipe() {
  Digester digester;
  digester.add(task_.slot).add(code_digest(engine_library()));
  for (const Vertex& vertex : session_->graph().vertices()) {
    if (vertex.description.make) continue;
    const fs::path library = find_node_type(vertex.description.type).library;
    if (!library.empty()) digester.add(code_digest(library));
  }
  for (const fs::path& model : models_) digester.add_content(model);
  return digester.digest();
}

Digest Survey::inputs(const Item& item) const {
  Digester digester;
  digester.add(recipe_).add(item.name).add(item.label.text()).add(item.group.text());
  for (const fs::path& file : feeder_->files_of(item)) digester.add_stamp(file);
  return digester.digest();
}

Digest Survey::all_inputs() const {
  Digester digester;
  for (const Item& item : feeder_->items()) digester.add(inputs(item));
  return digester.digest();
}

std::vector<fs::path> Survey::outputs(const Item& item) const {
  std::vector<fs::path> files;
  for (const FileWriter* writer : writers_) files.push_back(writer->file_for(item));
  return files;
}

std::vector<fs::path> Survey::all_outputs() const {
  std::vector<fs::path> files = other_files_;
  if (!task_.model.empty()) files.push_back(task_.model);
  for (const FileWriter* writer : writers_) {
    for (const Item& item : feeder_->items()) {
      files.push_back(writer->file_for(item));
      if (writer->merges_items()) break;
    }
  }
  return files;
}

Digest seal(const Digest& inputs, const std::vector<fs::path>& outputs) {
  Digester digester;
  digester.add(inputs);
  for (const fs::path& file : outputs) digester.add_stamp(file);
  return digester.digest();
}

}  // namespace radial
