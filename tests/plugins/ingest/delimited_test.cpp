// The shapes that delimited text comes in.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "tests/plugins/ingest/read_table.hpp"
#include "tests/support/files.hpp"
#include "tests/support/simd.hpp"

namespace radial::table {
namespace {

/// Hands over a few bytes at a time, to put the ends of reads everywhere.
class Trickle final : public Input {
 public:
  Trickle(std::string_view bytes, size_t step) : Input("log"), bytes_(bytes), step_(step) {}

  size_t read(std::span<char> buffer) override {
    const size_t count = bytes_.copy(buffer.data(), step_);
    bytes_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view bytes_;
  size_t step_;
};

TEST_CASE("a table reads the same however it was saved") {
  const Texts saved = {
      "x,y,label\n1.5,-2,a\n30,0.25,b\n",
      "x,y,label\r\n1.5,-2,a\r\n30,0.25,b",
      "x,y,label\r1.5,-2,a\r30,0.25,b\r",
      "\uFEFFx,y,label\n\n1.5,-2,a\n   \n,,\n30,0.25,b\n,,\n\n",
      "x;y;label;\n1,5;-2;a;\n30;0,25;b;\n",
      "x\ty\tlabel\n1,5\t-2\ta\n30\t0,25\tb\n",
      "x|y|label\n1.5|-2|a\n30|0.25|b\n",
      "  x    y  label\n  1.5  -2\ta\n 30   0.25  b \n",
      "x , y , label \n +1.5 , \u22122 , a\u00A0\n3E1, 2.5e-1, b\n",
      "\"x\",\"y\",\"label\"\n\"1,5\",\"-2\",\"a\"\n\"30\",\"0,25\",\"b\"\n",
      "sep=;\nx;y;label\n1.5;-2;a\n30;0.25;b\n",
      "Run 7, 21 degrees\nRate,100\n\nx,y,label\n1.5,-2,a\n30,0.25,b\n",
      "x,y,label\nm/s2,V,\n1.5,-2,a\n30,0.25,b\n",
      "x,y,label\n-,-,-\n1.5,-2,a\n30,0.25,b\n",
      "x;y;label\n1,5;-2;a\n30;0.25;b\n",
      "x,y,label\n\"1,5\",-2,a\n30,\"0,25\",b\n",
      "Sensor,Sensor,\nx,y,label\n1.5,-2,a\n30,0.25,b\n",
      "# made by a script\n# x y label\n1.5 -2 a\n# 7 7 c\n30 0.25 b\n",
      "```csv\nx,y,label\n1.5,-2,a\n30,0.25,b\n```\n",
      "x,y,label\n1.5C,-2 m/s^2,a\n30C,0.25 m/s^2,b\n",
      "x,y,label\n1.5,-2,a\nx,y,label\n30,0.25,b\nTotal,-1.75,\n",
      "x,y,label,note\n1.5,-2,a,\"two\nlines, \"\"quoted\"\"\"\n30,0.25,b,5\" disk\n",
      ",x,y,label\n0,1.5,-2,a\n1,30,0.25,b\n",
      "16:36:31.100 -> x,y,label\n16:36:31.200 -> 1.5,-2,a\n16:36:31.300 -> 30,0.25,b\n"};
  for (const std::string& text : saved) {
    for (const size_t step : {size_t{1}, size_t{7}, size_t{4096}}) {
      INFO(text);
      const Whole table = read_input(std::make_unique<Trickle>(text, step));
      CHECK(table.schema.channels == Texts{"x", "y"});
      CHECK(table.values == Values{1.5, -2, 30, 0.25});
      CHECK(table.labels == Texts{"a", "b"});
    }
  }
}

TEST_CASE("random tables come back exactly, in every dialect") {
  std::mt19937 random(5);
  for (int round = 0; round < 40; ++round) {
    const char delimiter = ",;\t "[round % 4];
    const bool comma = delimiter != ',' && round % 8 > 4;
    const size_t width = 2 + random() % 30;
    Values expected(width * (2 + random() % 1500));
    std::string text;
    for (size_t i = 0; i < expected.size(); ++i) {
      expected[i] = std::ldexp(std::normal_distribution()(random), int(random() % 60) - 30);
      std::string cell = fmt::format("{}", expected[i]);
      if (comma) std::ranges::replace(cell, '.', ',');
      text += cell + ((i + 1) % width != 0 ? std::string{delimiter} : round % 3 ? "\n" : "\r\n");
    }
    CHECK(read_text(text).values == expected);
  }
}

TEST_CASE("numbers of every length are rounded as strtod rounds them") {
  std::mt19937 random(9);
  const auto digits = [&](size_t count) {
    std::string text(count, '0');
    for (char& digit : text) digit = static_cast<char>('0' + random() % 10);
    return text;
  };
  Values expected;
  const auto number = [&] {
    std::string cell = (random() % 2 ? "-" : "") + digits(1 + random() % (random() % 2 ? 1 : 9));
    if (random() % 8 != 0) cell += "." + digits(random() % 22);
    if (random() % 2)
      cell +=
          "eE"[random() % 2] + Texts{"-", "+", "", "-1"}[random() % 4] + digits(1 + random() % 2);
    expected.push_back(std::strtod(cell.c_str(), nullptr));
    return cell;
  };
  // The first row's lie halfway between two doubles, and then just above.
  expected = {4503599627370496, 4503599627370498, 4503599627370497, 0, 0, 0, 0};
  const std::string text = lines_of(
      "a,b,c,d,e,f,g\n4.5035996273704965e+15,4.5035996273704975e+15,4.503599627370496501e+15,0,0,0,"
      "0\n",
      8'000, [&](int) {
        std::string line = number();
        for (int column = 1; column < 7; ++column) line += (random() % 9 ? "," : ",  ") + number();
        return line;
      });
  test::for_each_simd_target([&] { CHECK(read_text(text).values == expected); });
}

TEST_CASE("a file may state the comma as its separator, though it is the decimal mark") {
  CHECK(read_text("sep=,\nx,y\n\"1,5\",2\n", {.decimal = ','}).values == Values{1.5, 2});
}

TEST_CASE("R's write.table leaves the names of the rows without a name") {
  const Whole numbered =
      read_text("\"x\" \"y\" \"class\"\n\"1\" 5.1 3.5 \"a b\"\n\"7\" 4.9 3 \"c\"\n");
  CHECK(numbered.schema.channels == Texts{"x", "y"});
  CHECK(numbered.values == Values{5.1, 3.5, 4.9, 3});
  CHECK(numbered.labels == Texts{"a b", "c"});
  CHECK(read_text("\"mpg\",\"cyl\"\n\"Mazda RX4\",21,6\n\"Datsun 710\",22.8,4\n").values ==
        Values{21, 6, 22.8, 4});
  check_refused("x,y\n1,5,6\n2,7,8\n", {"ambiguous"});
  check_refused("\"x\",\"y\"\n\"1\",\"5\",\"6\"\n\"2\",\"7\",\"8\"\n", {"ambiguous"});
}

TEST_CASE("text is decoded by its byte-order mark or by encoding=") {
  const std::u16string wide = u"\uFEFFx,label\r\n1.5,Größe\r\n";
  const std::string_view bytes(reinterpret_cast<const char*>(wide.data()), 2 * wide.size());
  CHECK(read_input(std::make_unique<Trickle>(bytes, 3)).labels == Texts{"Größe"});
  check_refused(bytes.substr(2), {"encoding="});
  const std::string latin =
      "T \xB0"
      "C,p\n1,2\n";
  CHECK(read_text(latin, {.encoding = "latin1"}).schema.channels == Texts{"T °C", "p"});
  check_refused(latin, {"log:1", "encoding="});
  check_refused(latin, {"log:1", "not ascii"}, {.encoding = "ascii"});
  check_refused(latin, {"klingon"}, {.encoding = "klingon"});
}

TEST_CASE("missing values are NaN, and counted") {
  const Whole table =
      read_text("a,b\n1,?\n,2\nNaN,#DIV/0!\n-200,inf\n-200.0,ERR\n", {.missing = {"-200", "err"}});
  CHECK(table.values == Values{1, kHole, kHole, 2, kHole, kHole, kHole, kHole, kHole, kHole});
  CHECK(table.tally.missing_values == 8);
}

TEST_CASE("what is ambiguous or damaged is refused, with the line and the way out") {
  const std::string three_over_four =
      "== log ==\nT,P,Alt\n0.1,23.2,82.5,-57.8\n0.2,22.1,102,-57.9\n";
  check_refused(three_over_four, {"log:2", "3 names", "4 columns", "columns="});
  CHECK(read_text(three_over_four, {.columns = {"time", "T", "P", "Alt"}}).values.size() == 6);

  check_refused("a;b\n1,234;5\n7;8\n", {"log:2", "1,234", "decimal="});
  CHECK(read_text("a;b\n1,234;5\n", {.decimal = '.'}).values == Values{1234, 5});
  CHECK(read_text("a;b\n1,234;1.000,5\n", {.decimal = ','}).values == Values{1.234, 1000.5});
  CHECK(read_text("a;b\n1.000,5;2 000\n3.000;4\n").values == Values{1000.5, 2000, 3000, 4});
  check_refused("a;b\n1.220;5\n980;6\n", {"log:2", "1.220", "decimal="});
  check_refused("a;b\n1,5;2,5\n1.234;3,5\n", {"log:3", "decimal="});
  check_refused("a,b\n1,5,2,5\n3,5,4,5\n", {"log:1", "decimal=comma"});

  check_refused("a,b\nabout 1,2\n3,4\n5,6\n", {"log:2", "a should be a number", "about 1"});
  check_refused("a,b\n1,(2.5)\n3,(4.5)\n", {"log:2", "(2.5)"});
  check_refused("a,b\n1,900mV\n2,950mV\n3,1.2V\n", {"log:4", "in mV"});
  check_refused("a,b,c\n1,2,3\n4,5\n6,7,8\n", {"log:3", "expected 3 columns but found 2"});
  check_refused("a,b\n1,2\n3,4,5\n6,7\n", {"log:3", "found 3"});
  check_refused("a,b\n1,2\nb,a\n3,4\n", {"log:3"});
  check_refused("", {"no rows"});
  check_refused("a,b\n", {"no rows"});
  check_refused("# a,b\n", {"no rows"});
  check_refused("{\"values\":[[1,2,3],[4,5,6]]}\n", {"format=json"});
  check_refused(std::string(5 << 20, '1'), {"log:1", "4 MB"});
}

TEST_CASE("dropped lines are counted, and break the signal") {
  const Whole garbled = read_text("1,2\n3,\xFF\xFE\n5,6,7,8\n9,10\n11,12\n", {.drop_broken = true});
  CHECK(garbled.values == Values{1, 2, 9, 10, 11, 12});
  CHECK(garbled.tally.dropped_lines == 2);
  CHECK(garbled.gaps == std::vector<size_t>{1});

  CHECK(read_text("2,3\n4,5,6\n7,8,9\n").tally.dropped_lines == 1);
  check_refused("1,2\n3,4\n4,5,6\n7,8,9\n1,2,3\n", {"log:2", "found 2"});

  const Whole restarted = read_text("a,b,c\n1,2,3\nSensor reset\n4,5,6\n7,8");
  CHECK(restarted.values == Values{1, 2, 3, 4, 5, 6});
  CHECK(restarted.tally.dropped_lines == 2);
  CHECK_HOLDS(restarted.warnings, "log:5");
}

TEST_CASE("loggers' own forms") {
  const Whole plotter = read_text("ax:1.5,ay:-2\nax:3,ay:nan\n");
  CHECK(plotter.schema.channels == Texts{"ax", "ay"});
  CHECK(plotter.values == Values{1.5, -2, 3, kHole});

  const Whole titled =
      read_text("Rate: 500 Hz\nbias x: 1.9|bias y: 0.0\n  1.2,0,   7\n  1.3,0,   5\n");
  CHECK(titled.values == Values{1.2, 0, 7, 1.3, 0, 5});
  CHECK(!titled.schema.named);

  const Whole card = read_text("12/25/2023 16:36:31 26.5C, 27C\n12/25/2023 16:36:33 26.75C, 28C\n");
  CHECK(card.values == Values{26.5, 27, 26.75, 28});
  CHECK(card.times == Values{0, 2});

  const Whole labview = read_text(
      "LabVIEW Measurement\t\n***End_of_Header***\t\nSamples\t2\t2\t\nDelta_X\t2,5E-3\t2,5E-3\t\n"
      "***End_of_Header***\t\t\t\nX_Value\tF\ta\tComment\n\t0,91\t1,2\n\t0,53\t1,3\n");
  CHECK(labview.schema.channels == Texts{"F", "a"});
  CHECK(labview.values == Values{0.91, 1.2, 0.53, 1.3});
  CHECK(labview.schema.rate == doctest::Approx(400));
}

TEST_CASE("numbers can be names") {
  CHECK(read_text("0,1,2\n0.5,1.5,2.5\n").rows() == 1);
  CHECK(read_text("0,1,2\n3,4,5\n").rows() == 2);
  CHECK(read_text("400,410,label\n0.5,1.5,a\n").schema.channels == Texts{"400", "410"});
  check_refused("nm,400,402,404,406,408,410\na,1,5,2,7,1,3\n", {"log:1", "header="});
  CHECK(read_text("400,410\n0.5,1.5\n", {.header = true}).rows() == 1);
  CHECK(read_text("5,5\n400,410\n0.5,1.5\n", {.skip = 1}).rows() == 2);
}

TEST_SUITE("data") {
  TEST_CASE("real logs") {
    struct Log {
      std::string file;
      size_t rows, channels;
      double rate, first;
      Options options;
    };
    const Log logs[] = {
        {"phyphox_linear_accel.csv", 299, 4, 197.5, 0},
        {"metawear_accel.csv", 206, 3, 12.5, 0.010},
        {"bmi160_semicolon.csv", 299, 6, 250, 23},
        {"phone_accel_repeated_time.csv", 299, 3, 200, -0.091},
        {"esp32_imu_preamble.txt", 298, 6, 0, 1.240},
        {"labview_decimal_comma.lvm", 10, 2, 25600, 0.914018},
        {"airquality_semicolon_comma.csv", 300, 13, 1 / 3600.0, 2.6, {.missing = {"-200"}}},
        {"sd_temperature_units.txt", 300, 6, 0.414, 26.69},
        {"putty_bmp388.log", 297, 3, 8.33, 0, {.columns = {"time", "T", "P", "alt"}}}};
    for (const Log& log : logs) {
      INFO(log.file);
      const Whole table = read_input(file_input(test::data_path("logs/" + log.file)), log.options);
      CHECK(table.rows() == log.rows);
      CHECK(table.schema.channels.size() == log.channels);
      CHECK(std::abs(table.schema.rate - log.rate) <= 0.005 * log.rate);
      CHECK(table.values.front() == log.first);
      CHECK(table.gaps.empty());
      CHECK(table.tally.dropped_lines == 0);
      CHECK((table.tally.missing_values > 0) == !log.options.missing.empty());
    }
    check_refused(test::read_bytes(test::data_path("logs/putty_bmp388.log")), {":3", "columns="});
  }
}

}  // namespace
}  // namespace radial::table
