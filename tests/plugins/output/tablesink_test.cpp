#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "plugins/output/row_printer.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::output {
namespace {

std::string printed(TableSyntax syntax) {
  Decisions rows;
  rows.marks = {{.index = 7, .time = 0.0001, .label = Symbol("ok")}};
  rows.areas = {{16, 32, 8, 4}};
  rows.answers = {{Symbol("a,\"b\""), 120, Status::unknown, 1.00001}};
  rows.top = 2;
  rows.candidates = {{Symbol("=1+1"), 120}, {}};
  RowPrinter printer(syntax, {.kind = Kind::decisions, .top = 2},
                     {.file = true, .time = true, .area = true, .label = true});
  printer.print({.path = "in/a.png"}, rows);
  return std::string(printer.take());
}

TEST_CASE("a decision is written beside where it came from") {
  CHECK(printed(TableSyntax::csv) ==
        "file,frame,time,x,y,width,height,label,status,distance,novelty,"
        "label1,distance1,label2,distance2,truth\n"
        "in/a.png,7,0.0001,16,32,8,4,\"a,\"\"b\"\"\",unknown,120,1.0001,'=1+1,120,,,ok\n");
  const auto json = nlohmann::json::parse(printed(TableSyntax::jsonl));
  CHECK(json["label"] == "a,\"b\"");
  CHECK(json["label1"] == "=1+1");
  CHECK(json["distance"] == 120);
  CHECK(json["distance2"].is_null());
}

TEST_CASE("labels come back as written, and none is a formula") {
  const test::TempDir folder;
  folder.write("in.csv",
               "x,label\n1,007\n2,-1\n3,\"a,b\"\n4,Größe\n5,no\n6,=A1\n7,-2+3\n8,@x\n?,\n");
  const std::string expected =
      "x,label\n1,007\n2,-1\n3,\"a,b\"\n4,Größe\n5,no\n6,'=A1\n7,'-2+3\n8,'@x\n,\n";
  CHECK(test::must_run("radial launch tablesrc location=in.csv ! tablesink location=out.csv && "
                       "cut -d, -f3- out.csv",
                       folder.path()) == expected);
  CHECK(test::must_run(
            "radial launch tablesrc location=out.csv ! tablesink format=jsonl | sed -n 6p",
            folder.path()) == "{\"file\":\"out.csv\",\"row\":5,\"x\":6,\"label\":\"=A1\"}\n");
}

TEST_CASE("each item can have a file, and a failed one leaves the old file alone") {
  const test::TempDir folder;
  folder.write("in/good.csv", "x,y\n1,2\n");
  std::string damaged = "x,y\n";
  for (int row = 0; row < 5000; ++row) damaged += "3,4\n";
  folder.write("in/bad.csv", damaged + "5,six\n");
  folder.write("out/bad.jsonl", "old");
  for (const std::string job : {"location=in ! tablesink location='out/{stem}.jsonl'",
                                "location=in/bad.csv ! tablesink location=out/bad.jsonl"}) {
    CHECK(test::shell("radial launch tablesrc " + job, folder.path()).status == 1);
    CHECK(test::read_bytes(folder / "out/bad.jsonl") == "old");
  }
  CHECK(nlohmann::json::parse(test::read_bytes(folder / "out/good.jsonl"))["y"] == 2);
}

TEST_CASE("a full disk is an error") {
  const test::TempDir folder;
  const auto run = test::shell("radial launch testsrc ! tablesink >/dev/full", folder.path());
  CHECK(run.status == 1);
  CHECK_HOLDS(run.err, "cannot write standard output");
}

}  // namespace
}  // namespace radial::output
