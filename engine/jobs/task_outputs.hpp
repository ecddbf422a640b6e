// What a task will write, as far as its description tells before any model or input exists.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "engine/jobs/plan.hpp"

namespace radial {

/// Whether every result is a file that belongs to one item.
bool writes_by_item(const Description& description);

/// Keeps two tasks from writing one file. Clashes within a task are found when it runs.
class TaskClaims {
 public:
  explicit TaskClaims(std::optional<Backend> backend) : backend_(backend) {}

  /// Rejects a model, a sink's file or a trace that a task of another name writes too.
  void add(const Task& task, const std::string& name);

 private:
  std::optional<Backend> backend_;
  std::map<std::filesystem::path, std::string> writers_;
};

}  // namespace radial
