// The files in fixtures/ were written by the first release. Never change them: add new ones.
#include "engine/jobs/journal.hpp"
#include "engine/jobs/result.hpp"
#include "tests/engine/jobs/workshop.hpp"

namespace radial::test {
namespace {

const std::filesystem::path kStateFixtures = source_path("tests/engine/jobs/fixtures");

TEST_CASE("a journal of version 1 opens, without the line that a crash cut short") {
  const std::vector<Digest> entries =
      read_journals(std::vector{kStateFixtures / "version1.journal"});
  REQUIRE(entries.size() == 3);
  CHECK(hex(entries[0]) == "08f47609c5c986ff67a442f25a81151c");
}

TEST_CASE("a result of version 1 opens") {
  const std::optional<TaskResult> result = read_result(kStateFixtures / "version1.result");
  REQUIRE(result.has_value());
  const RunReport& report = result->report;
  CHECK(report.rows == 300);
  CHECK(report.links.size() == 4);
  CHECK(report.node("result").number("accuracy") == 299.0 / 300);
  CHECK(report.node("result").tables.at(0).matrix);
  CHECK(report.node("result").backend == std::nullopt);
  CHECK(report.node("classifier/learner").backend == Backend::hardware);
  CHECK(report.chain().value().gates == 143410);
}

TEST_CASE_FIXTURE(Workshop,
                  "damaged state, or that of a later release, only costs the work again") {
  const std::string job = "$PIPELINES/gas.yaml --set learner.learner=tr";
  const auto accuracy = report(job)["nodes"]["result"]["accuracy"];
  for (const char* damage : {"truncate -s 300", "truncate -s 0", "sed -i '1s/^/junk/'",
                             R"(sed -i 's/radial_result\x01/radial_result\x02/')"}) {
    run(fmt::format("LC_ALL=C {} state/radial/*/*.result", damage));
    const auto again = report(job);
    CHECK(again["reused"] == false);
    CHECK(again["nodes"]["result"]["accuracy"] == accuracy);
  }
  CHECK(read_journals(std::vector<std::filesystem::path>{
                          write("later", "radial-journal 2\n" + std::string(32, '0') + '\n')})
            .empty());
}

}  // namespace
}  // namespace radial::test
