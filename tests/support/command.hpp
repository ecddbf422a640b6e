// Running programs, the command line above all, as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace radial::test {

struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
};

/// Runs a bash script in `folder`, with this build's `radial` first on the PATH, $SAMPLES and
/// $PIPELINES naming those folders of the source tree, and nothing on standard input.
Outcome shell(std::string_view script, const std::filesystem::path& folder);

/// The same, for a script that must succeed: returns its output, or throws with its messages.
std::string must_run(std::string_view script, const std::filesystem::path& folder);

}  // namespace radial::test
