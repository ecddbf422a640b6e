#include <doctest/doctest.h>

#include <radial/pipeline.hpp>
#include <radial/plugin.hpp>

#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

struct ScoredRow {
  const char* truth;
  const char* answer;
  Status status;
};

struct GivenDecisions : Source {
  Output<Decisions> out{this, "out", "The rows"};
  std::vector<ScoredRow> rows;

  explicit GivenDecisions(std::vector<ScoredRow> given) : rows(std::move(given)) {}
  bool read(Step& step) override {
    out.set_format({});
    Decisions& decisions = step.write(out);
    for (const ScoredRow& row : rows) {
      decisions.marks.push_back({.label = Symbol(row.truth)});
      decisions.answers.push_back({.label = Symbol(row.answer), .status = row.status});
    }
    return false;
  }
};

NodeReport score_of(const std::vector<ScoredRow>& rows) {
  Description description;
  description.add<GivenDecisions>("given", {}, rows);
  description.add("score");
  description.link("given0 ! score0");
  return Pipeline(description).run().node("score0");
}

TEST_CASE("score counts labels, unknowns and confusions, and passes over unlabelled rows") {
  const NodeReport report = score_of({{"10", "10", Status::identified},
                                      {"10", "10", Status::unknown},
                                      {"2", "2", Status::uncertain},
                                      {"2", "10", Status::identified},
                                      {"", "2", Status::identified}});
  CHECK(report.number("accuracy") == 0.75);
  CHECK(report.number("strict_accuracy") == 0.5);
  CHECK(report.number("unlabelled_rows") == 1);
  const Table& confusion = report.tables.at(0);
  CHECK(confusion.columns == std::vector<std::string>{"truth", "2", "10"});
  CHECK(confusion.rows == std::vector<std::vector<Cell>>{{"2", 1, 1}, {"10", 0, 2}});
}

TEST_CASE("score with no labels at all is an error") {
  CHECK_HOLDS(message_of<Error>([] { score_of({{"", "a", Status::identified}}); }), "label=");
}

}  // namespace
}  // namespace radial::test
