#include "tests/support/command.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <stdexcept>

#include "tests/support/files.hpp"

namespace radial::test {
namespace {

std::string shell_quoted(const std::filesystem::path& path) {
  std::string quoted = "'";
  for (const char letter : path.native())
    quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

Outcome shell(std::string_view script, const std::filesystem::path& folder) {
  static const TempDir job_state;  // not the user's own
  const TempDir capture;
  const std::string file = capture.write(
      "script",
      fmt::format("set -eo pipefail; cd {}; export PATH={}:$PATH SAMPLES={} PIPELINES={} "
                  "XDG_STATE_HOME={}\n{}\n",
                  shell_quoted(folder), shell_quoted(build_path("bin")),
                  shell_quoted(source_path("samples")), shell_quoted(source_path("pipelines")),
                  shell_quoted(job_state.path()), script));
  const int status =
      std::system(fmt::format("bash {} </dev/null >{} 2>{}", shell_quoted(file),
                              shell_quoted(capture / "out"), shell_quoted(capture / "err"))
                      .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_bytes(capture / "out"), read_bytes(capture / "err")};
}

std::string must_run(std::string_view script, const std::filesystem::path& folder) {
  Outcome outcome = shell(script, folder);
  if (outcome.status != 0)
    throw std::runtime_error(
        fmt::format("exit status {} from:\n{}\n{}", outcome.status, script, outcome.err));
  return std::move(outcome.out);
}

}  // namespace radial::test
