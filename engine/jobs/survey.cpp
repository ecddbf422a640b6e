#include "engine/jobs/survey.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "engine/core/replaceable.hpp"
#include "engine/model/model_file.hpp"
#include "engine/plugins/library.hpp"
#include "engine/plugins/registry.hpp"
#include "radial/files.hpp"
#include "radial/shared_layout.hpp"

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
  return !file.empty() && file != "-" && !is_inherited_stream(file) && !fs::is_other(file, absent);
}

std::vector<fs::path> path_settings(const Node& node) {
  std::vector<fs::path> paths;
  for (const Parameter* parameter : node.parameters()) {
    const auto* path = dynamic_cast<const Param<Path>*>(parameter);
    if (path != nullptr && path->optional()) paths.push_back(**path);
  }
  return paths;
}

// The setting from which a writer makes a file for each frame; empty if it has none.
fs::path frame_pattern(const Node& node) {
  for (const fs::path& pattern : path_settings(node)) {
    if (pattern.native().find("{frame}") != std::string::npos) return pattern;
  }
  return {};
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
  if (!task.model.empty() && !task.model_is_state) check_model_output(task.model);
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
    writers_.push_back({writer, frame_pattern(*vertex.node)});
    repeatable_ = is_ordinary_file(writer->file_for(first));
  } else {
    std::ranges::move(path_settings(*vertex.node), std::back_inserter(other_files_));
  }
}

const Digest& Survey::recipe() {
  if (recipe_) return *recipe_;
  Digester digester;
  digester.add(task_.slot).add(code_digest(engine_library()));
  for (const Vertex& vertex : session_->graph().vertices()) {
    if (auto* source = dynamic_cast<SharesLayout*>(vertex.node.get()); source && by_item()) {
      for (const std::string& part : source->shared_layout()) digester.add(part);
    }
    if (vertex.description.make) continue;
    const fs::path library = find_node_type(vertex.description.type).library;
    if (!library.empty()) digester.add(code_digest(library));
  }
  for (const fs::path& model : models_) digester.add_content(model);
  return recipe_.emplace(digester.digest());
}

Digest Survey::inputs(const Item& item) {
  Digester digester;
  digester.add(recipe()).add(item.name).add(item.label.text()).add(item.group.text());
  for (const fs::path& file : feeder_->files_of(item)) digester.add_stamp(file);
  return digester.digest();
}

Digest Survey::all_inputs() {
  Digester digester;
  for (const Item& item : feeder_->items()) digester.add(inputs(item));
  return digester.digest();
}

// Frames are numbered without a break, so the loss of any one shortens the list.
void Survey::Writer::list_files(const Item& item, std::vector<fs::path>& files) const {
  const fs::path first = files.emplace_back(node->file_for(item));
  if (frames.empty()) return;
  // Where the pattern names a folder, the writer chose the rest.
  const std::string rest = first.native().substr(
      std::min(output_path(frames, item).native().size(), first.native().size()));
  std::error_code absent;
  for (int64_t frame = 1; fs::exists(files.back(), absent); ++frame)
    files.push_back(output_path(frames, item, frame) += rest);
}

std::vector<fs::path> Survey::outputs(const Item& item) const {
  std::vector<fs::path> files;
  for (const Writer& writer : writers_) writer.list_files(item, files);
  return files;
}

std::vector<fs::path> Survey::all_outputs() const {
  std::vector<fs::path> files = other_files_;
  if (!task_.model.empty()) files.push_back(task_.model);
  for (const Writer& writer : writers_) {
    for (const Item& item : feeder_->items()) {
      writer.list_files(item, files);
      if (writer.node->merges_items()) break;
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
