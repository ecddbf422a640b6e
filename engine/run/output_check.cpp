#include "engine/run/output_check.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <utility>

#include "engine/core/replaceable.hpp"
#include "engine/core/text.hpp"
#include "engine/description/yaml.hpp"
#include "engine/graph/blame.hpp"
#include "engine/graph/settings.hpp"

namespace radial {
namespace {

namespace fs = std::filesystem;

// Found out now, and not after an hour of training. What is missing of the folder will be made.
void check_folder_of(const fs::path& file) {
  if (file.native().starts_with("/dev/")) return;
  fs::path folder = fs::absolute(file).parent_path();
  while (::access((folder / ".").c_str(), W_OK) != 0) {
    if (errno != ENOENT) {
      throw Error(fmt::format("cannot write {}: {}", file.string(),
                              std::generic_category().message(errno)));
    }
    folder = folder.parent_path();
  }
}

class OutputClaims {
 public:
  explicit OutputClaims(std::vector<fs::path> inputs) : inputs_(std::move(inputs)) {}

  // `item` is null for a file that is written once in the run.
  void claim(const fs::path& file, std::string_view writer, const Item* item) {
    if (file.empty()) return;
    if (file == "-") {
      uses_stdout_ = true;
      return record("standard output", {writer, item});
    }
    struct stat status {};
    if (::stat(file.c_str(), &status) == 0) {
      if (S_ISDIR(status.st_mode))
        throw UsageError(fmt::format("{}: {} is a folder; name a file", writer, file.string()));
      if (!S_ISREG(status.st_mode)) return;  // /dev/null takes all comers
      if (is_input(status)) {
        throw UsageError(fmt::format("{}: refusing to overwrite {}, which is an input of this run",
                                     writer, file.string()));
      }
      // Outputs are renamed into place, which heeds only the folder's permissions.
      if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0)
        throw Error(fmt::format("cannot write {}: it is write-protected", file.string()));
      if (fs::is_symlink(file) && !is_inherited_stream(file))
        return claim(fs::canonical(file), writer, item);
    }
    if (!real_folders_.contains(file.parent_path().native())) check_folder_of(file);
    record((real_folder(file.parent_path()) / file.filename()).string(), {writer, item});
  }

  bool uses_stdout() const { return uses_stdout_; }

 private:
  struct Claim {
    std::string_view writer;
    const Item* item;
  };

  // By identity, so that links and other spellings count. Most runs never need the inputs'.
  bool is_input(const struct stat& output) {
    for (const fs::path& input : std::exchange(inputs_, {})) {
      struct stat status {};
      if (::stat(input.c_str(), &status) == 0)
        input_identities_.emplace(status.st_dev, status.st_ino);
    }
    return input_identities_.contains({output.st_dev, output.st_ino});
  }

  const fs::path& real_folder(const fs::path& folder) {
    const auto [known, added] = real_folders_.try_emplace(folder.native());
    std::error_code left_to_the_writer;
    if (added)
      known->second = fs::weakly_canonical(fs::absolute(folder / "."), left_to_the_writer) / "";
    return known->second;
  }

  void record(std::string file, const Claim& claim) {
    const auto [known, added] = claims_.try_emplace(std::move(file), claim);
    if (added) return;
    const Claim& first = known->second;
    if (first.writer != claim.writer) {
      throw UsageError(
          fmt::format("{} and {} would both write {}", first.writer, claim.writer, known->first));
    }
    if (claim.item == nullptr)
      throw UsageError(fmt::format("{} would write {} twice", claim.writer, known->first));
    throw UsageError(fmt::format(
        "{}: {} and {} would both be written to {}; put {{name}} or {{index}} in its "
        "location",
        claim.writer, first.item->path.string(), claim.item->path.string(), known->first));
  }

  std::vector<fs::path> inputs_;
  std::set<std::pair<dev_t, ino_t>> input_identities_;
  std::unordered_map<std::string, fs::path> real_folders_;
  std::unordered_map<std::string, Claim> claims_;
  bool uses_stdout_ = false;
};

// What a sink wrote cannot be told from the user's data, but models and descriptions can.
void check_sink_output(const fs::path& file) {
  if (!has_yaml_extension(file)) return;
  require_replaceable(file, "a sink's output", [](std::string_view head) {
    return std::ranges::none_of(std::array{"radial_model", "nodes", "steps"},
                                [&](const char* key) { return Yaml::has_key(head, key); });
  });
}

}  // namespace

bool check_outputs(const Graph& graph, std::span<const Item> items, std::vector<fs::path> inputs,
                   std::span<const fs::path> other_outputs) {
  inputs.emplace_back("/dev/stdin");
  OutputClaims claims(std::move(inputs));
  for (const fs::path& file : other_outputs) claims.claim(file, "the command", nullptr);
  for (const Vertex& vertex : graph.vertices()) {
    const std::string& name = vertex.node->name();
    const auto* writer = dynamic_cast<const FileWriter*>(vertex.node.get());
    if (writer == nullptr) {
      const fs::path trace = trace_of(*vertex.node);
      claims.claim(trace, name, nullptr);
      require_replaceable(trace, "a trace",
                          [](std::string_view head) { return head.starts_with('$'); });
      continue;
    }
    for (const Item& item : items) {
      const fs::path file = as_node(name, [&] { return writer->file_for(item); });
      claims.claim(file, name, &item);
      check_sink_output(file);
      if (writer->merges_items()) break;
    }
  }
  return claims.uses_stdout();
}

}  // namespace radial
