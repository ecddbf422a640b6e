// Through the command line, since a process finds its plugins once.
#include <doctest/doctest.h>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

Outcome with_plugins(const TempDir& folder, const std::string& script) {
  return shell("export RADIAL_PLUGIN_PATH=$PWD T='" + build_path("tests/test-plugins").string() +
                   "'\n" + script,
               folder.path());
}

TEST_CASE("a broken plugin is named with its real cause, and other pipelines still run") {
  const std::pair<std::string, std::string> cases[] = {
      {"seq 200 >broken.so", "invalid ELF header"},
      {"cp \"$T/undefined_symbol.so\" broken.so", "undefined symbol: nowhere_to_be_found"},
      {"cp \"$T/other_abi.so\" broken.so", "was built for ABI version"},
  };
  for (const auto& [make, cause] : cases) {
    const TempDir folder;
    CHECK(with_plugins(folder, make + "; radial launch testsrc ! nullsink").status == 0);
    for (const std::string manifest : {"", "echo mine >broken.nodes; "}) {
      const Outcome outcome =
          with_plugins(folder, manifest + "radial launch testsrc ! mine ! nullsink");
      CHECK(outcome.status != 0);
      CHECK_HOLDS(outcome.err, folder / "broken.so");
      CHECK_HOLDS(outcome.err, cause);
    }
    CHECK_HOLDS(with_plugins(folder, "radial inspect").out, cause);
  }
}

TEST_CASE("a plugin with no manifest, or an outdated one, is loaded and asked") {
  const TempDir folder;
  CHECK_HOLDS(with_plugins(folder, "cp \"$T/centre.so\" .; radial inspect centre").out,
              "How much of the mean");
  CHECK_HOLDS(with_plugins(folder, "echo old >centre.nodes; radial inspect centre").out,
              "How much of the mean");
}

TEST_CASE("a node name taken twice is refused with both paths") {
  const TempDir folder;
  const Outcome outcome =
      with_plugins(folder, "cp \"$T/centre.so\" one.so; cp one.so two.so; radial inspect centre");
  CHECK(outcome.status == 1);
  CHECK_HOLDS(outcome.err,
              "'centre' is taken twice: by " + folder / "one.so" + " and by " + folder / "two.so");
  CHECK(with_plugins(folder, "radial launch testsrc ! nullsink").status == 0);
}

TEST_CASE("a pipeline loads only the plugins that it names") {
  const TempDir folder;
  const std::string loaded =
      with_plugins(folder, "LD_DEBUG=files radial launch testsrc ! nullsink").err;
  CHECK_HOLDS(loaded, "output.so");
  CHECK(loaded.find("vision.so") == std::string::npos);
  CHECK(loaded.find("opencv") == std::string::npos);
}

}  // namespace
}  // namespace radial::test
