#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "tests/support/files.hpp"

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;  // SKIP_RETURN_CODE in tests/CMakeLists.txt
  const bool wants_data = std::ranges::any_of(
      std::span(argv, argc), [](std::string_view word) { return word == "--test-suite=data"; });
  if (wants_data && !radial::test::has_reference_data()) return kSkipped;
  return doctest::Context(argc, argv).run();
}
