#pragma once

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {

/// A folder in which to write jobs and run them, with a job state of its own.
struct Workshop : TempDir {
  using Files = std::map<std::string, std::string>;

  Outcome attempt(const std::string& script) const { return shell(with_state(script), path()); }
  std::string run(const std::string& script) const { return must_run(with_state(script), path()); }

  nlohmann::json json(std::string_view file) const {
    return nlohmann::json::parse(read_bytes(path() / file));
  }
  /// Of `radial run ARGUMENTS`, which must succeed.
  nlohmann::json report(std::string_view arguments) const {
    run(fmt::format("radial run {} --report report.json", arguments));
    return json("report.json");
  }

  /// All that a folder holds, hidden files too.
  Files files(std::string_view folder) const {
    Files found;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(path() / folder, absent))
      found[entry.path().filename()] = read_bytes(entry.path());
    return found;
  }

 private:
  static std::string with_state(const std::string& script) {
    return "export XDG_STATE_HOME=$PWD/state\n" + script;
  }
};

}  // namespace radial::test
