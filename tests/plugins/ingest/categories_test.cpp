// Columns of words.
#include <fmt/core.h>

#include "tests/plugins/ingest/read_table.hpp"

namespace radial::table {
namespace {

std::string use_of(const Whole& table, std::string_view name) {
  return std::ranges::find(table.schema.columns, name, &Schema::Column::name)->use;
}

TEST_CASE("a column of a few words gives a channel for each, after the numbers") {
  const Whole table = read_text("sex,x,label\nM,1,a\nF,2,a\nm,3,b\n,4,b\nF,5,a\n");
  CHECK(table.schema.channels == Texts{"x", "sex=F", "sex=M"});
  CHECK(table.values == Values{1, 0, 1, 2, 1, 0, 3, 0, 1, 4, kHole, kHole, 5, 1, 0});
  CHECK(table.tally.missing_values == 1);
  CHECK(table.warnings.empty());
}

TEST_CASE("a word that first comes late is not lost") {
  const Whole table = read_text(lines_of("x,dose,sure\n", 3000, [](int i) {
    return fmt::format("{},{}", i % 7, i < 2990 ? "none,no" : "high,maybe");
  }));
  CHECK(table.schema.channels == Texts{"x", "dose=high", "dose=none", "sure=maybe", "sure=no"});
  CHECK(Values(table.values.end() - 4, table.values.end()) == Values{1, 0, 1, 0});
}

TEST_CASE("identifiers, free text, constants and labels in disguise stay out, with the reason") {
  const std::string text =
      lines_of("x,device,remark,site,species,category,label\n", 200, [](int i) {
        return fmt::format("{},d{},said {},north,kind{},c{},{}", i % 7, i % 2, i, i % 3, i % 2,
                           i % 3);
      });
  const Whole table = read_text(text);
  CHECK(table.schema.channels == Texts{"x"});
  CHECK(use_of(table, "device") == "left out: identifier");
  CHECK(use_of(table, "remark") == "left out: too many different words");
  CHECK(use_of(table, "site") == "left out: always the same word");
  CHECK(use_of(table, "category") == "left out: named like a label");
  CHECK_HOLDS(table.warnings, "species is left out: the label in other words");
  CHECK(read_text(text, {.categories = {"category"}}).schema.channels ==
        Texts{"x", "category=c0", "category=c1"});
  CHECK(read_text(text, {.columns = {"device"}}).schema.channels ==
        Texts{"device=d0", "device=d1"});
  const auto flagged = [](int i) {
    return fmt::format("{},{}", i % 7, i % 3 ? "no,ok" : "yes,fault");
  };
  CHECK(read_text(lines_of("x,failed,label\n", 20, flagged)).schema.channels == Texts{"x"});
  CHECK(read_text("x,state,label\n1,ok,ok\n2,ok,ok\n").schema.channels == Texts{"x"});
}

// The label, "mood", is 0, 1 or 2 in turn.
template <class ValueOf>
std::string with_class(ValueOf value_of) {
  return lines_of("Class,x,mood\n", 60,
                  [&](int i) { return fmt::format("{},{},{}", value_of(i), i % 7, i % 3); });
}

TEST_CASE("beside the user's label, a column that is only named like one is a feature") {
  const Options given{.label = "mood"};
  const Whole words = read_text(with_class([](int i) { return i % 2 ? "eco" : "first"; }), given);
  CHECK(words.schema.channels == Texts{"x", "Class=eco", "Class=first"});
  CHECK(words.warnings.empty());
  for (const std::string& text : {with_class([](int i) { return i % 2; }),
                                  with_class([](int i) { return i % 2 ? "yes" : "no"; }),
                                  with_class([](int i) { return i * 37 % 101 * 0.5; })}) {
    const Whole trained = read_text(text, given);
    CHECK(trained.schema.channels == Texts{"Class", "x"});
    CHECK(read_text(text, {.wanted = {"Class", "x"}}).values == trained.values);
    CHECK(read_text(text, {.columns = {"Class", "x"}, .wanted = {"Class", "x"}}).values ==
          trained.values);
  }
  const Whole run = read_text("target,category\n1,a\n2,b\n", {.wanted = {"target"}});
  CHECK(run.labels == Texts{"a", "b"});
  CHECK(run.warnings.empty());
}

TEST_CASE("a column that is named like a label and repeats it stays out") {
  const auto stays_out = [](auto value_of) {
    const Whole table = read_text(with_class(value_of), {.label = "mood"});
    return table.schema.channels == Texts{"x"} && table.warnings.find("Class") != std::string::npos;
  };
  CHECK(stays_out([](int i) { return 10 + i % 3; }));                     // its code
  CHECK(stays_out([](int i) { return i % 3 == 0 ? "calm" : "upset"; }));  // coarser
  CHECK(stays_out([](int i) { return 10 + i % 6; }));                     // finer
  CHECK(stays_out([](int i) { return i % 3 + i * 0.01; }));               // what it was cut from
  CHECK(stays_out([](int i) { return i % 10 == 0 ? 0 : i % 3; }));        // a second opinion
}

TEST_CASE("words far past the last row that is asked for are not counted") {
  const std::string text = lines_of("x,dose\n", 3000, [](int i) {
    return fmt::format("{},{}", i % 7, i > 2000 ? "high" : i % 2 ? "low" : "none");
  });
  CHECK(read_text(text, {.limit = 1}).schema.channels == Texts{"x", "dose=low", "dose=none"});
}

TEST_CASE("codes are categories on request") {
  const std::string text = "x,doors\n1,2\n2,5more\n3,2\n";
  CHECK(read_text(text, {.categories = {"doors"}}).values == Values{1, 1, 0, 2, 0, 1, 3, 1, 0});
  CHECK(read_text("doors\n2\n", {.wanted = {"doors=2", "doors=5more"}}).values == Values{1, 0});
  CHECK(read_text("x,doors=2,doors=3\n1,0,1\n2,1,0\n").schema.channels ==
        Texts{"x", "doors=2", "doors=3"});
  const auto code = [](int i) { return std::to_string(i * 3); };
  check_refused(lines_of("zip\n", 1025, code), {"1024"}, {.categories = {"zip"}});
}

TEST_CASE("the lasting words of a sensor's log are no channels, and those of events are") {
  const std::string text = lines_of("time,x,activity,protocol\n", 200, [](int i) {
    return fmt::format("{},{},{},{}", i * 0.02, i % 7, i < 99 ? "sit" : "walk",
                       i % 3 ? "tcp" : "udp");
  });
  CHECK(read_text(text).schema.channels == Texts{"x", "protocol=tcp", "protocol=udp"});
  CHECK_HOLDS(read_text(text).warnings, "activity is left out");
  CHECK(read_text(text, {.signal = true}).schema.channels == Texts{"x"});
}

TEST_CASE("nor are they channels in a copy of the log, unless they are asked for") {
  const std::string text = "x,state=off,state=on,f=50Hz\n3,1,0,1\n5,0,1,0.5\n";
  const Whole table = read_text(text, {.signal = true});
  CHECK(table.schema.channels == Texts{"x", "f=50Hz"});
  CHECK_HOLDS(table.warnings, "state=off, state=on");
  CHECK(read_text(text, {.wanted = {"state=on"}, .signal = true}).values == Values{0, 1});
  CHECK(read_text(text, {.columns = {"state=on"}, .signal = true}).values == Values{0, 1});
}

TEST_CASE("a model's categories are found by name or by place, and others are counted") {
  const Options wish{.wanted = {"x", "a=b=c", "a=b=d=e"}};
  const Whole table = read_text("other,a=b,x\nu,d=e,1\nv,new,2\nu,C,3\nv,new,4\n", wish);
  CHECK(table.values == Values{1, 0, 1, 2, 0, 0, 3, 1, 0, 4, 0, 0});
  CHECK(table.tally.unseen_categories == 2);
  CHECK_HOLDS(table.warnings, "log:3: a=b is \"new\"");

  const Options bare{.wanted = {"c3", "c2=F", "c2=M"}};
  CHECK(read_text("a,M,1\nb,F,2\n", bare).values == Values{1, 0, 1, 2, 1, 0});
  CHECK(read_text("M,1\nF,2\n", bare).values == Values{1, 0, 1, 2, 1, 0});
  CHECK(read_text("1,0,1\n2,1,0\n", bare).values == Values{1, 0, 1, 2, 1, 0});
  CHECK(read_text("c2=M,c2=F,c3\n1,0,1\n", bare).values == Values{1, 0, 1});
}

TEST_CASE("a model without categories reads none") {
  const Whole table = read_text("x,colour\n1,red\n2,red\n3,blue\n4,blue\n", {.wanted = {"x"}});
  CHECK(table.values == Values{1, 2, 3, 4});
  CHECK(table.warnings.empty());
}

TEST_CASE("a comma and a space separate whole numbers and words") {
  const Whole table = read_text("73, Gov, 9\n48, ?, 5\n7, Self, 4\n5, Gov, 3\n");
  CHECK(table.schema.channels == Texts{"c1", "c3", "c2=Gov", "c2=Self"});
  CHECK(table.tally.missing_values == 1);
}

TEST_CASE("ticks keep their two states") {
  const Whole table = read_text("x,a,b,c\n1,X,yes,yes\n2,,,none\n3,X,yes,yes\n");
  CHECK(table.schema.channels == Texts{"x", "a=X", "b=yes", "c=none", "c=yes"});
  CHECK(table.values == Values{1, 1, 1, 0, 1, 2, 0, 0, 1, 0, 3, 1, 1, 0, 1});
  CHECK(read_text("x,a\n1,\n", {.wanted = {"x", "a=X"}}).values == Values{1, 0});
}

TEST_CASE("bands and ranks are words, and 2.0 is 2") {
  const std::string text =
      "x,y,age,deck,kids\n1,1,18-24,1st,0\n2,1,45+,2nd,3+\n3,1,45+,2nd,3+\n4,1,45+,1st,0.0\n";
  CHECK(read_text(text).schema.channels ==
        Texts{"x", "y", "age=18-24", "age=45+", "deck=1st", "deck=2nd", "kids=0", "kids=3+"});
  CHECK(read_text("zone\n2.0\n", {.wanted = {"zone=1", "zone=2"}}).values == Values{0, 1});
}

TEST_CASE("a third word in a model's column of yes and no is missing, and counted") {
  const Whole table = read_text("x,smoker\n1,yes\n2,maybe\n3,no\n", {.wanted = {"x", "smoker"}});
  CHECK(table.values == Values{1, 1, 2, kHole, 3, 0});
  CHECK(table.tally.unseen_categories == 1);
  CHECK_HOLDS(table.warnings, "log:3: smoker is \"maybe\"");
}

TEST_CASE("words that subdivide the labels are told of") {
  const auto row = [](int i) { return fmt::format("{},kind{},{}", i % 7, i % 4, i % 2); };
  CHECK_HOLDS(read_text(lines_of("x,attack,label\n", 40, row)).warnings,
              "attack alone gives the label");
}

TEST_CASE("a first row without its number is no header") {
  const std::string rows = "red,1,a\nblue,2,a\nred,3,b\nblue,4,b\n";
  const Whole table = read_text("colour,x,label\nred,,a\nblue,?,b\n" + rows);
  CHECK(table.schema.channels == Texts{"x", "colour=blue", "colour=red"});
  CHECK(table.rows() == 6);
  CHECK(read_text("red,?,a\n" + rows).rows() == 5);
  check_refused("colour,x,label\nred,about 5,a\n" + rows, {"log:2", "about 5"});
  CHECK(read_text("tick,x\nX,1\n,2\nX,3\n", {.wanted = {"x", "tick=X"}}).rows() == 3);
  CHECK(read_text("red,x,label\n" + rows).rows() == 4);
}

TEST_CASE("codes that are partly numbers are no channel") {
  const std::string text = lines_of("x,y,ticket\n", 80, [](int i) {
    return fmt::format("{},1,{}{}", i % 7, i % 4 ? "" : "PC ", 17'000 + 37 * i);
  });
  CHECK(read_text(text).schema.channels == Texts{"x", "y"});
}

TEST_CASE("a table may hold nothing but words") {
  const std::string rows = "sun;hot;no\nrain;hot;yes\nsun;cool;yes\nrain;cool;no\n";
  const Values expected{0, 1, 0, 1, 1, 0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 0};
  const Whole named = read_text("Tennis;;\nsky;air;class\n" + rows + "sky;air;class\n");
  CHECK(named.schema.channels == Texts{"sky=rain", "sky=sun", "air=cool", "air=hot"});
  CHECK(named.values == expected);
  CHECK(read_text(rows, {.label = "-1"}).values == expected);
  CHECK(read_text("age,class\n18 to 25,a\n26 to 35,a\n18 to 25,b\n26 to 35,b\n").schema.channels ==
        Texts{"age=18 to 25", "age=26 to 35"});
  CHECK(read_text("b,k\n", {.wanted = {"c1=a", "c1=b", "c2=k", "c2=n"}}).values ==
        Values{0, 1, 1, 0});
  check_refused("a,b\nu,v\nw,v\n", {"a (left out: too many", "b (left out: always the same"});
  check_refused("Dear reader\nhere is no table\n", {"no rows of numbers"});
}

}  // namespace
}  // namespace radial::table
