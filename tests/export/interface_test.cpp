// The exported C as a firmware's author uses it.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>

#include "tests/export/models.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {

TEST_CASE("labels and column names stay text") {
  const std::vector<std::string> labels{
      "007", "a,b", "A b", "Größe", "é1", "*/ x /*", "what?\?/", "${name} $next %s", "\"\\", "中"};
  const TempDir data;
  std::string table = "x */,\"y\"\"?\?/\",class\n";
  std::string expected;
  for (size_t i = 0; i < 20 * labels.size(); ++i) {
    const size_t label = i % labels.size();
    const std::string quoted = labels[label] == "\"\\" ? "\"\"\\" : labels[label];
    table += fmt::format("{},{},\"{}\"\n", 100 * label + i % 3, i % 7, quoted);
    expected += labels[label] + '\n';
  }
  const std::string file = data.write("table.csv", table);
  const Trial trial({"labels", fmt::format("tablesrc location={} label=class ! rce", file)});
  trial.build_for_host("-O0");
  CHECK(trial.run(fmt::format("out/model_host {} | cut -f3", file)) == expected);
}

TEST_CASE("the host program reads categories and flags as Radial does") {
  const TempDir data;
  const std::string colours[] = {"red", "Green", "GREEN", "blue", ""};
  std::string table = "tick,colour,wet,x,label\n";
  for (int i = 0; i < 100; ++i)
    table += fmt::format("{},{},{},{},{}\n", i % 4 ? "" : "X", colours[i % 5], i % 3 ? "yes" : "No",
                         i % 7, i % 5 == 0 || i % 3 == 0);
  const Trial trial(
      {"categories", fmt::format("tablesrc location={} ! rce", data.write("train.csv", table))});
  const std::string file = data.write("test.csv", table + ",pink,no,1,\n");
  trial.build_for_host("-O0");
  CHECK(trial.run(fmt::format("out/model_host {} | cut -f2", file)) ==
        trial.run(fmt::format("radial launch tablesrc location={} ! model location=model.yaml ! "
                              "tablesink | tail -n+2 | cut -d, -f5",
                              file)));
}

TEST_CASE("two models share one firmware, in C++, and take raw counts") {
  const Trial trial(kind_named("windows"));
  trial.write("main.cpp", R"(
      #include <stdio.h>
      #include "a/Motion.h"
      #include "b/model_2_gas.h"
      static Motion_state motion;
      static model_2_gas_state gas;
      int main() {
        if (Motion_selftest(&motion) || model_2_gas_selftest(&gas)) return 1;
        Motion_result result;
        for (int x, y, z; scanf("%d,%d,%d", &x, &y, &z) == 3;) {
          Motion_set_count(&motion, MOTION_CHANNEL_AX, x, 0.004);
          Motion_set_count(&motion, MOTION_CHANNEL_AY, y, 0.004);
          if (z % 5) Motion_set_count(&motion, MOTION_CHANNEL_AZ, z, 0.004);
          if (Motion_push(&motion, &result) == MOTION_RESULT)
            printf("%s,%u\n", Motion_labels[result.label], (unsigned)result.distance);
        }
      })");
  trial.run(fmt::format(R"(set -e
      radial train -o '2 gas.yaml' {}
      radial export model.yaml --format c -o a --name Motion
      radial export '2 gas.yaml' --format c -o b
      gcc -c a/Motion.c b/model_2_gas.c ?/*_selftest.c a/reference/*.c
      g++ -Wall -Wextra -Werror main.cpp *.o -o firmware
      awk -F, 'NR > 1 {{ printf "%d,%d,%d\n", $2 * 250, $3 * 250, $4 * 250 }}' \
        $SAMPLES/activity/test/user5.csv > counts.csv
      awk -F, -v OFS=, '$3 % 5 == 0 {{ $3 = "?" }} 1' counts.csv > holes.csv)",
                        kind_named("table").training));
  const std::string expected = trial.run(
      "radial launch tablesrc location=holes.csv columns=ax,ay,az rate=50 scale=0.004 ! model "
      "location=model.yaml ! tablesink | tail -n +2 | cut -d, -f4,6");
  CHECK(std::ranges::count(expected, '\n') > 20);
  CHECK(trial.run("./firmware < counts.csv") == expected);
}

TEST_CASE("a model of a sensor's own counts takes them as codes") {
  const TempDir data;
  std::string table = "count,class\n";
  for (int count = -32767; count <= 32767; count += 434)
    table += fmt::format("{},{}\n", count, count < 0 ? "low" : "high");
  const Trial trial({"counts", fmt::format("tablesrc location={} label=class ! digitize bits=16 "
                                           "range=-32767,32767 ! rce",
                                           data.write("counts.csv", table))});
  trial.write("main.c", R"(
      #include "out/model.h"
      int main(void) {
        model_state real, integer;
        for (int32_t count = -70000; count <= 70000; ++count) {
          model_set(&real, MODEL_CHANNEL_COUNT, count);
          model_set_code(&integer, MODEL_CHANNEL_COUNT, count);
          if (real.row[0] != integer.row[0]) return 1;
        }
        return 0;
      })");
  CHECK(trial.attempt("gcc main.c out/model.c out/reference/*.c && ./a.out").status == 0);
}

TEST_CASE("a recording that outgrows its buffer gets no answer") {
  const Trial trial(kind_named("whole recordings"));
  trial.run("radial export model.yaml --format c -o out --max-samples 100");
  trial.build_for_host("-O0");
  const std::string rows = " $SAMPLES/gestures/test/up-down/6.csv | out/model_host -";
  CHECK(trial.run("head -101" + rows + " | wc -l") == "1\n");
  const Outcome outcome = trial.attempt("head -102" + rows);
  CHECK(outcome.out.empty());
  CHECK_HOLDS(outcome.err, "-:102: the recording is too long");

  CHECK_HOLDS(trial.attempt("printf 'ax,ay\\n1,2\\n' | out/model_host -").err, "a column 'az'");
  CHECK_HOLDS(trial.attempt("printf '1,2,3\\n1,x,3\\n' | out/model_host --no-header -").err,
              "-:2: expected a number, found 'x'");
}

TEST_CASE("the self-test notices damage") {
  const auto after = [](const Trial& trial, std::string_view file, std::string_view edit) {
    return trial
        .attempt(
            fmt::format("rm -rf damaged && cp -r out damaged && sed -E -i '{1}' damaged/{0} && "
                        "! cmp -s out/{0} damaged/{0} && make -s -C damaged CFLAGS= && "
                        "damaged/model_host --self-test",
                        file, edit))
        .out;
  };
  const Trial table(kind_named("table"));
  CHECK(after(table, "model.c", R"(/_centres\[\]/ { n; s/[0-9]+/& ^ 1/ })") ==
        "self-test failed: -1\n");
  // These leave the tables' sum as it was, so the golden vectors must catch them.
  for (const auto& [file, edit] :
       {std::pair{"model.c", "s/limit = 2047/limit = 1023/"},
        std::pair{"reference/rce.c", R"(s/gap \* gap/gap * gap + 1/)"}}) {
    const std::string said = after(table, file, edit);
    CHECK((said.starts_with("self-test failed") && !said.ends_with("-1\n")));
  }

  const Trial edges(edge_kinds()[0]);
  CHECK(after(edges, "model.c", R"(s/\.bias = /&1 ^ /)") == "self-test failed: -1\n");
  CHECK(after(edges, "reference/rbfnn_edges.c", "s/= STRONG\\)/= WEAK)/") ==
        "self-test failed: 1\n");
}

}  // namespace radial::test
