// The manual, run as it is written.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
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

std::vector<std::string> blocks_of(const fs::path& page,
                                   std::initializer_list<std::string_view> fences) {
  std::istringstream text(read_bytes(page));
  std::vector<std::string> blocks;
  bool inside = false;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("```")) {
      inside = std::ranges::count(fences, line) > 0;
      if (inside) blocks.emplace_back();
    } else if (inside) {
      blocks.back() += line + '\n';
    }
  }
  return blocks;
}

// Blocks marked "console" need what a checkout lacks, which the files beside this one stand in for.
TEST_CASE("every command in the manual runs") {
  for (const fs::path& page : manual_pages()) {
    const TempDir folder;
    folder.write("page", fmt::to_string(fmt::join(blocks_of(page, {"```sh", "```console"}), "")));
    const Outcome outcome =
        shell(fmt::format(R"sh(
      ln -s '{0}' build
      sed -f '{1}/stand_ins.sed' page >commands
      source '{1}/readers_files.sh'
      if declare -F for_{2}; then for_{2}; fi
      set -x; source commands)sh",
                          build_path("").string(), source_path("tests/e2e/manual").string(),
                          page.stem().string()),
              folder.path());
    CHECK_MESSAGE(outcome.status == 0, page.string(), "\n", outcome.err);
  }
}

TEST_CASE("every C++ example in the manual compiles") {
  std::string outside = "#include \"tests/e2e/manual/examples_context.hpp\"\n";
  std::string statements;
  for (const fs::path& page : manual_pages()) {
    for (const std::string& block : blocks_of(page, {"```cpp"})) {
      const bool is_whole_file = block.find("RADIAL_NODE") != std::string::npos;
      const size_t includes = block.starts_with("#include") ? block.find("\n\n") : 0;
      outside += block.substr(0, is_whole_file ? block.size() : includes) + '\n';
      if (!is_whole_file) statements += "{" + block.substr(includes) + "}\n";
    }
  }
  REQUIRE(!statements.empty());
  const TempDir folder;
  folder.write("examples.cpp", outside + "void examples() {\n" + statements + "}\n");
  const Outcome outcome =
      shell(fmt::format("c++ -std=c++20 -fsyntax-only -I'{0}' -I'{0}/engine/include' "
                        "-I/usr/include/opencv4 examples.cpp",
                        source_path("").string()),
            folder.path());
  CHECK_MESSAGE(outcome.status == 0, outcome.err);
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
