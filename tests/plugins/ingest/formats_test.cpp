// LIBSVM, ARFF and Edge Impulse.
#include <nlohmann/json.hpp>

#include "tests/plugins/ingest/read_table.hpp"
#include "tests/support/files.hpp"

namespace radial::table {
namespace {

TEST_CASE("LIBSVM rows are filled with zeros, to the file's last index") {
  const Whole table = read_text("# a comment\n+1 1:0.5 3:2 # why\r\n-1 qid:7 2:nan\n2;50.0\n");
  CHECK(table.schema.channels == Texts{"f1", "f2", "f3"});
  CHECK(table.values == Values{0.5, 0, 2, 0, kHole, 0, 0, 0, 0});
  CHECK(table.labels == Texts{"+1", "-1", "2"});
  CHECK(table.groups[1] == "7");
  CHECK(read_text("a 0:1 2:3\n").schema.channels == Texts{"f0", "f1", "f2"});
  const auto late = [](int i) { return std::string(i < 1999 ? "1 1:5" : "1 9:5"); };
  CHECK(read_text(lines_of("", 2000, late)).schema.channels.size() == 9);
}

TEST_CASE("a model or width= sets the width of LIBSVM rows") {
  CHECK(read_text("1 2:5\n", {.wanted = {"f1", "f2", "f3"}}).values == Values{0, 5, 0});
  CHECK(read_text("1 2:5\n", {.width = 4}).values == Values{0, 5, 0, 0});
  check_refused("1 1:1\n1 3:5\n", {"log:2", "feature 3", "width="}, {.wanted = {"f1", "f2"}});
  check_refused("1 1:1\n", {"read as f2"}, {.wanted = {"f2", "f1"}});
}

TEST_CASE("damaged LIBSVM is refused") {
  check_refused("1 1:1 2:2\n1 1:1 2:2\n1 1:1 2:2,5\n", {"log:3", "2:2,5"});
  check_refused("1 1:1 2:2\n1 2:1 2:2\n", {"log:2"});
  check_refused("Title\n1 1:1 2:2\n", {"log:1"});
  check_refused("1 99999999999:1\n", {"65536"});
}

TEST_CASE("ARFF's attributes name the columns") {
  const std::string head =
      "% 1. Title\n@RELATION weather\n@attribute 'wind, m/s' real\n@ATTRIBUTE sky\t{clear,'a, b'}\n"
      "@attribute class {0,1}\n\n@data\n";
  const Whole table =
      read_text(head + "% rows\n1.5,clear,0\n?,'a, b',0\n3,\"a, b\",1\n4,'clear',1\n");
  CHECK(table.schema.channels == Texts{"wind, m/s", "sky=a, b", "sky=clear"});
  CHECK(table.values == Values{1.5, 0, 1, kHole, 1, 0, 3, 1, 0, 4, 0, 1});
  CHECK(table.labels == Texts{"0", "0", "1", "1"});
  check_refused(head + "{0 1.5, 2 1}\n", {"log:8", "sparse"});
}

constexpr std::string_view kGesture = R"({"protected": {"ver": "v1"}, "payload": {"interval_ms": 16,
  "sensors": [{"name": "accX", "units": "m/s2"}, {"name": "accY", "units": "m/s2"}],
  "values": [[1.5, -2], [3, null]]}})";

TEST_CASE("Edge Impulse's JSON and CBOR read alike") {
  std::string cbor;
  nlohmann::json::to_cbor(nlohmann::json::parse(kGesture), cbor);
  cbor += "\xFF\xFF";
  for (const Whole& table : {read_input(memory_input("wave.1.JSON", kGesture)),
                             read_input(memory_input("wave.1.cbor", cbor))}) {
    CHECK(table.schema.channels == Texts{"accX", "accY"});
    CHECK(table.schema.rate == 62.5);
    CHECK(table.values == Values{1.5, -2, 3, kHole});
    CHECK(table.times == Values{0, 0.016});
    CHECK(table.tally.missing_values == 1);
  }
  const Options wish{.format = TableFormat::json, .wanted = {"ACCY"}};
  CHECK(read_text(kGesture, wish).values == Values{-2, kHole});
}

TEST_CASE("the rows are the payload's, whatever stands beside it") {
  const std::string payload =
      R"("payload": {"interval_ms": 1, "sensors": [{"name": "a"}], "values": [1, 2]})";
  for (const std::string& members :
       {R"("values": [9], )" + payload, payload + R"(, "values": [9])"})
    CHECK(read_text("{" + members + "}", {.format = TableFormat::json}).values == Values{1, 2});
}

TEST_CASE("damaged Edge Impulse files are refused") {
  const Options json{.format = TableFormat::json};
  check_refused(kGesture.substr(0, 120), {"line 2"}, json);
  check_refused("[1, 2]", {"interval_ms"}, json);
  check_refused(R"({"interval_ms": 1, "sensors": [{"name": "a"}], "values": [1, [2, 3]]})",
                {"row 2", "2 values"}, json);
  const std::string two =
      R"({"interval_ms": 1, "sensors": [{"name": "a"}, {"name": "b"}], "values": )";
  const std::string strays = two + R"([[1, "?"], ["2", {"values": [[7]]}], [3, [4, 5]]]})";
  check_refused(strays, {"row 2", "object"}, json);
  CHECK(read_text(strays, {.format = TableFormat::json, .ignore = {"b"}}).values ==
        Values{1, 2, 3});
  check_refused(two + "[[1, 2], []]}", {"row 2", "0 values"}, json);
  check_refused(two + "7}", {"no rows"}, json);
  check_refused(std::string(100'000, '\x81'), {"nested"}, {.format = TableFormat::cbor});
}

TEST_SUITE("data") {
  TEST_CASE("the gas batches hold the 13,910 rows of 128 that their authors state") {
    size_t rows = 0;
    for (int batch = 1; batch <= 10; ++batch) {
      const Whole table =
          read_input(file_input(test::data_path("gas/batch" + std::to_string(batch) + ".dat")));
      CHECK(table.schema.channels.size() == 128);
      rows += table.rows();
    }
    CHECK(rows == 13'910);
  }
}

}  // namespace
}  // namespace radial::table
