#include <doctest/doctest.h>

#include "plugins/output/poll.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace radial::output {
namespace {

// A letter is an answer with that label, and ? an unknown one. In the result a capital has no
// majority.
std::string winners(std::string_view answers, size_t size) {
  Poll poll;
  std::string result;
  for (const char letter : answers) {
    poll.cast({Symbol({&letter, 1}), 0, letter == '?' ? Status::unknown : Status::identified}, {},
              size);
    const char winner = poll.result().answer.label.text().front();
    result += poll.has_majority() ? winner : static_cast<char>(winner - 'a' + 'A');
  }
  return result;
}

TEST_CASE("the commonest recent answer wins, and a tie changes nothing") {
  CHECK(winners("aabaabbb", 3) == "aaaaaabb");
  CHECK(winners("abba", 2) == "aAbB");
  CHECK(winners("abcd", 3) == "aAAD");
  CHECK(winners("aa?a??", 3) == "aaaa??");
  CHECK(winners("abab", 1) == "abab");
}

TEST_CASE("vote hides a blip, and can emit changes only") {
  const test::TempDir folder;
  std::string training = "x,label\n";
  for (int row = 0; row < 20; ++row) training += "0,low\n1,low\n9,high\n10,high\n";
  folder.write("train.csv", training);
  folder.write("stream.csv", "x\n0\n1\n9\n0\n0\n9\n10\n9\n");
  CHECK(test::must_run("radial train -o m.yaml tablesrc location=train.csv ! rce >/dev/null && "
                       "radial launch tablesrc location=stream.csv ! model location=m.yaml ! "
                       "vote size=3 changes=true ! tablesink | cut -d, -f2,3",
                       folder.path()) == "row,label\n0,low\n6,high\n");
}

}  // namespace
}  // namespace radial::output
