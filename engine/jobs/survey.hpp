#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "engine/jobs/digest.hpp"
#include "engine/jobs/plan.hpp"
#include "engine/run/session.hpp"

namespace radial {

/// A task's pipeline, checked and ready to run, with what it reads and what it writes.
class Survey {
 public:
  /// Besides its own inputs, the task may not overwrite `earlier_inputs`.
  Survey(const Task& task, const Options& options,
         const std::vector<std::filesystem::path>& earlier_inputs);

  const Description& description() const { return description_; }
  Session& session() { return *session_; }
  Feeder& feeder() const { return *feeder_; }

  /// Whether it reads files and writes files, so that they can tell if it needs to run again.
  bool repeatable() const { return repeatable_; }
  /// Whether each item can tell that for itself.
  bool by_item() const { return repeatable_ && task_.by_item && other_files_.empty(); }

  /// The description, the models, the code of the engine and of the plugins in use, and the layout
  /// that the items share.
  const Digest& recipe();
  /// The recipe and the input files. Take it before they are read.
  Digest inputs(const Item& item);
  Digest all_inputs();

  /// As they are now: how many frames an item has shows only in its files.
  std::vector<std::filesystem::path> outputs(const Item& item) const;
  std::vector<std::filesystem::path> all_outputs() const;

 private:
  struct Writer {
    const FileWriter* node;
    std::filesystem::path frames;  // its location, if that holds {frame}

    void list_files(const Item& item, std::vector<std::filesystem::path>& files) const;
  };

  void open(const Options& options, const std::vector<std::filesystem::path>& earlier_inputs);
  void examine(const Vertex& vertex);

  const Task& task_;
  Description description_;
  std::vector<std::filesystem::path> models_;
  std::optional<Session> session_;
  Feeder* feeder_ = nullptr;
  std::vector<Writer> writers_;
  std::vector<std::filesystem::path> other_files_;  // such as traces: read or written, unknown
  bool repeatable_ = true;
  std::optional<Digest> recipe_;
};

/// A finished piece of work: its `inputs`, and its `outputs` as they are now.
Digest seal(const Digest& inputs, const std::vector<std::filesystem::path>& outputs);

}  // namespace radial
