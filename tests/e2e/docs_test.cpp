// The manual, run as it is written.
#include <doctest/doctest.h>

#include <filesystem>
#include <sstream>
#include <vector>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace radial::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> manual_pages() {
  std::vector<fs::path> pages{source_path("README.md")};
  for (const fs::directory_entry& entry : fs::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

// Blocks marked "console" need what a checkout lacks: a device, a cluster, the public data sets.
std::string sh_blocks(const fs::path& page) {
  std::istringstream text(read_bytes(page));
  std::string script;
  bool inside = false;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("```")) {
      inside = line == "```sh";
    } else if (inside) {
      script += line + '\n';
    }
  }
  return script;
}

TEST_CASE("every command in the manual runs") {
  for (const fs::path& page : manual_pages()) {
    const TempDir folder;
    const Outcome outcome =
        shell("cp -r \"$SAMPLES\" \"$PIPELINES\" .; ln -s '" + build_path("").string() +
                  "' build; export XDG_STATE_HOME=$PWD/state; set -x\n" + sh_blocks(page),
              folder.path());
    CHECK_MESSAGE(outcome.status == 0, page.string(), "\n", outcome.err);
  }
}

TEST_CASE("every link in the manual leads to a file") {
  for (const fs::path& page : manual_pages()) {
    const std::string text = read_bytes(page);
    for (size_t at = 0; (at = text.find("](", at)) != std::string::npos; at += 2) {
      const std::string target = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
      const bool lambda = target.find(' ') != std::string::npos;  // in a C++ example
      if (target.empty() || lambda || target.starts_with("http")) continue;
      CHECK_MESSAGE(fs::exists(page.parent_path() / target), page.string(), " links to ", target);
    }
  }
}

TEST_CASE("the node reference is current: radial inspect --reference >docs/nodes.md") {
  const bool current = must_run("radial inspect --reference", source_path("")) ==
                       read_bytes(source_path("docs/nodes.md"));
  CHECK(current);
}

}  // namespace
}  // namespace radial::test
