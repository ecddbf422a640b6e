// What each column is used for, and the times of the rows.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "tests/plugins/ingest/read_table.hpp"

namespace radial::table {
namespace {

int wobble(int i) { return i * 7 % 11; }

TEST_CASE("times, indices, identifiers, labels and text are no channels") {
  const Whole table =
      read_text(lines_of("idx,User,Time (s),x,place,Class,T,reaction time,Id\n", 40, [](int i) {
        return fmt::format("{0},{1},{2},{3},hall,00{1},{3},{3},0.{3}", i, i % 3, i * 0.5,
                           wobble(i));
      }));
  CHECK(table.schema.channels == Texts{"x", "T", "reaction time", "Id"});
  CHECK(table.labels[2] == "002");
  CHECK(table.groups[2].empty());
}

TEST_CASE("columns are chosen by name in any case, or by number") {
  const std::string text = "Who,a (g),b,kind\nann,1,2,\"a,b\"\nbo,3,4,\n";
  const Whole table = read_text(text, {.ignore = {"A"}, .label = "-1", .group = "who"});
  CHECK(table.values == Values{2, 4});
  CHECK(table.labels == Texts{"a,b", ""});
  CHECK(table.groups == Texts{"ann", "bo"});
  CHECK(read_text(text, {.columns = {"b", "a"}}).values == Values{2, 1, 4, 3});
  CHECK(read_text("1,2,3\n", {.columns = {"p", "-", "q"}}).values == Values{1, 3});
  check_refused(text, {"label=sort", "Who, a (g), b, kind"}, {.label = "sort"});
  check_refused(text, {"2 names", "4 columns"}, {.columns = {"a", "z"}});
}

TEST_CASE("what a model wants is found by name, or else by place") {
  const Options wish{.wanted = {"ax", "user"}};
  CHECK(read_text("USER,junk,AX\n1,(2),3\n", wish).values == Values{3, 1});
  CHECK(read_text("1,2\n3,4\n", wish).schema.channels == wish.wanted);

  const std::string counted = lines_of(
      "", 40, [](int i) { return fmt::format("{},{},{}", 20 * i, wobble(i), -wobble(i)); });
  CHECK(read_text(counted).schema.channels == Texts{"c2", "c3"});
  CHECK(read_text(counted).schema.rate == 50);
  CHECK(read_text("0,5,1\n16,2,7\n32,4,3\n", wish).schema.rate == 62.5);
  CHECK(read_text(counted, wish).values.size() == 80);
  CHECK(read_text(counted, {.wanted = {"a", "b", "c"}}).values.size() == 120);
}

TEST_CASE("a clock in front does not shift the columns of a model that had no header") {
  const Options wish{.wanted = {"c1", "c2"}};
  const auto timed_row = [](int i) { return fmt::format("{},{},7", 20 * i, wobble(i)); };
  const Whole table = read_text(lines_of("", 10, timed_row), wish);
  CHECK(Values(table.values.begin(), table.values.begin() + 4) == Values{0, 7, 7, 7});

  const Whole labelled = read_text("5,1,0\n2,6,1\n", wish);
  CHECK(labelled.values == Values{5, 1, 2, 6});
  CHECK_HOLDS(labelled.warnings, "c3 is left out");
}

TEST_CASE("true and false are 1 and 0") {
  const std::string text =
      "x,wet,open,label\n1.5,True,no,yes\n2.5,FALSE,,no\n3.5,false,Yes,no\n4.5,True,no,no\n";
  const Whole table = read_text(text);
  CHECK(table.values == Values{1.5, 1, 0, 2.5, 0, kHole, 3.5, 0, 1, 4.5, 1, 0});
  CHECK(table.labels == Texts{"yes", "no", "no", "no"});
  CHECK(read_text(text, {.wanted = {"wet"}}).values == Values{1, 0, 0, 1});
}

TEST_CASE("the names that pandas gives to columns are no row") {
  CHECK(read_text(",0,1,2\n0,5,3,1\n1,2,9,0\n").values == Values{5, 3, 1, 2, 9, 0});
  CHECK(read_text("0,1,2\n0.5,1.5,1\n2.5,0.5,0\n", {.label = "2"}).labels == Texts{"1", "0"});
  check_refused("0,1,2,3\n5,3,8,1\n2,9,4,0\n", {"header=true"});
}

TEST_CASE("of two columns named like labels the plainer is taken, and the user is told") {
  const std::string text = "category,x,label\n3,1.5,a\n4,2.5,b\n";
  CHECK(read_text(text).labels == Texts{"a", "b"});
  CHECK_HOLDS(read_text(text).warnings, "category is left out");
  const Whole chosen = read_text(text, {.label = "category"});
  CHECK(chosen.labels == Texts{"3", "4"});
  CHECK_HOLDS(chosen.warnings, "label is left out");
}

TEST_CASE("a missing label is no class, and a class is no total") {
  const std::string words = "label,x\naverage,1\n?,2\nNaN,3\nNA,4\nnone,5\naverage,6\n";
  CHECK(read_text(words).labels == Texts{"average", "", "", "NA", "none", "average"});
  CHECK(read_text(words, {.missing = {"NA"}}).labels[3].empty());
  CHECK(read_text("x,label\n1,0\n2,NA\n3,1\n").labels == Texts{"0", "", "1"});
}

TEST_CASE("a column that starts empty is known by its first cell, however late") {
  const std::string text = lines_of("x,rare,activity\n", 3000, [](int i) {
    return fmt::format("{},{}", wobble(i), i < 2500 ? "," : "7,walk");
  });
  const Whole table = read_text(text);
  CHECK(table.schema.channels == Texts{"x", "rare", "activity=walk"});
  CHECK(table.values.end()[-2] == 7);
  CHECK(read_text(text, {.label = "activity"}).labels.back() == "walk");
  CHECK(read_text("x,y,label\n1,2\n3,4\n5,6,a\n").labels == Texts{"", "", "a"});
}

template <class TimeOf>
Whole timed(const std::string& name, TimeOf time_of, const Options& options = {}) {
  const auto line = [&](int i) { return fmt::format("{},{}", time_of(i), wobble(i)); };
  return read_text(lines_of(name + ",x\n", 600, line), options);
}

TEST_CASE("the rate is measured in the column's unit") {
  CHECK(timed("time", [](int i) { return i * 0.016; }).schema.rate == 62.5);
  CHECK(timed("t [ms]", [](int i) { return i * 16; }).schema.rate == 62.5);
  CHECK(timed("micros", [](int i) { return i * 16'000; }).schema.rate == 62.5);
  CHECK(timed("timestamp", [](int i) { return 1'700'000'000'000 + i * 16; }).schema.rate == 62.5);
  CHECK(timed("time", [](int i) { return i * 16; }, {.time_unit = 1}).schema.rate == 0.0625);
  CHECK(timed("time", [](int i) { return i * 16'000; }, {.wanted_rate = 62.5}).times[1] == 0.016);

  const Whole bare = timed("timestamp", [](int i) { return i * 16; });
  CHECK(bare.schema.rate == 62.5);
  CHECK_HOLDS(bare.warnings, "time-unit=");
  CHECK(read_text("5\n7\n6\n", {.rate = 4}).times == Values{0, 0.25, 0.5});
}

TEST_CASE("jitter, rounding, bursts and repeated times neither bias the rate nor make gaps") {
  std::mt19937 random(1);
  const auto jittered = [&](int i) { return i * 0.02 + 0.001 * int(random() % 15); };
  for (const Whole& table :
       {timed("time", jittered), timed("time", [](int i) { return (i + 17) / 50; }),
        timed("time", [](int i) { return ((i - i % 4) * 20 + i % 4) / 1e3; })}) {
    CHECK(table.schema.rate == 50);
    CHECK(table.rows() == 600);
    CHECK(table.gaps.empty());
  }
}

TEST_CASE("a pause or a reset of the clock is a gap") {
  const Whole table = timed("time", [](int i) { return (i % 400) * 0.02 + (i >= 100 ? 3 : 0); });
  CHECK(table.schema.rate == 50);
  CHECK(table.gaps == std::vector<size_t>{100, 400});
  CHECK(table.warnings.empty());
}

TEST_CASE("a shuffled table has no rate and no gaps, and a changed rate is told") {
  std::mt19937 random(2);
  const Whole shuffled = timed("timestamp", [&](int) { return random() % 1000; });
  CHECK(shuffled.schema.channels == Texts{"x"});
  CHECK(shuffled.schema.rate == 0);
  CHECK(shuffled.gaps.empty());
  const Whole slowed = read_text(lines_of("time,x\n", 3000, [](int i) {
    return fmt::format("{},1", 0.01 * (i + std::max(i - 1500, 0)));
  }));
  CHECK_HOLDS(slowed.warnings, "100 Hz");
}

TEST_CASE("dates and times of day become seconds from the first row") {
  const std::pair<std::string, std::string> steps[] = {
      {"2024-01-31T23:59:59.25", "2024-02-01T00:00:00.75"},
      {"2024-03-31 01:59:59+01:00", "2024-03-31 03:00:00.5+02:00"},
      {"01/02/2024 23:59:59", "02/02/2024 00:00:00.5"},
      {"2/1/2024 11:59:59 PM", "2/2/2024 12:00:00.5 AM"},
      {"31.01.2024;23.59.59", "01.02.2024;00.00.00,5"},
      {"31 Jan 2024 23:59:59", "1 Feb 2024 00:00:00.5"},
      {"23:59:59", "00:00:00.500"},
      {"36:59.0", "37:00.5"}};
  for (const auto& [before, after] : steps) {
    INFO(before);
    const Whole table = read_text(before + ";7\n" + after + ";8\n");
    CHECK(table.times == Values{0, 1.5});
    CHECK(table.values == Values{7, 8});
  }
}

}  // namespace
}  // namespace radial::table
