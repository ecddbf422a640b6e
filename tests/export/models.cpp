#include "tests/export/models.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace radial::test {

std::vector<ModelKind> sensor_kinds() {
  const std::string gas = "tablesrc location=$SAMPLES/gas/train.csv label=gas ! rce ";
  const std::string activity =
      "tablesrc location=$SAMPLES/activity/train label=activity ! digitize ! window ";
  const std::string gas_test = "$SAMPLES/gas/test.csv";
  const std::string activity_test = "$SAMPLES/activity/test/*.csv";
  return {
      {"table", gas + "neurons=24", gas_test},
      {"table without projection", gas + "learner=zoned metric=l1", gas_test},
      {"windows", activity + "size=128 hop=64 ! features ! rce", activity_test},
      {"spaced windows",
       activity + "size=20 hop=33 ! features kinds=bands,mel steps=2 mels=4 ! rce", activity_test},
      {"whole recordings",
       "tablesrc location=$SAMPLES/gestures/train label-from=folder ! digitize bits=10 ! "
       "window whole=true ! features kinds=statistics ! rce",
       "$SAMPLES/gestures/test/*/*.csv"},
      {"sounds",
       "$PIPELINES/train-sounds.yaml && radial launch wavsrc location=$SAMPLES/whistles/test ! "
       "tablesink location='sounds/{stem}.csv'",
       "sounds/*.csv"},
      {"points", "$PIPELINES/train-postures.yaml", "$SAMPLES/postures/test.csv"}};
}

std::vector<ModelKind> edge_kinds() {
  const auto taught = [](std::string_view inputs) {
    return fmt::format(
        "imagesrc location=$SAMPLES/photos/camera.jpg name=i ! "
        "rbfnn inputs={} name=n i. ! canny ! n.target",
        inputs);
  };
  return {{"gradient", taught("gradient")},
          {"pixels", taught("pixels")},
          {"context", taught("context")}};
}

ModelKind kind_named(std::string_view name) {
  const std::vector<ModelKind> kinds = sensor_kinds();
  return *std::ranges::find(kinds, name, &ModelKind::name);
}

ModelKind gas_kind() {
  return {"gas",
          "tablesrc location=$RADIAL_DATA_DIR/gas/train.csv label=gas ! rce neurons=32 bytes=12",
          "$RADIAL_DATA_DIR/gas/test.csv"};
}

ModelKind activity_kind() {
  return {"activity",
          "tablesrc location=$RADIAL_DATA_DIR/activity/train label=activity ! digitize ! "
          "window size=128 hop=64 ! features ! rce",
          "$RADIAL_DATA_DIR/activity/test/*.csv"};
}

Trial::Trial(ModelKind model_kind) : kind(std::move(model_kind)) {
  run("radial train -o model.yaml " + kind.training);
  summary = run("radial export model.yaml --format c -o out");
}

void Trial::build_for_host(std::string_view flags) const {
  run(fmt::format("make -C out CC=gcc CFLAGS='{} {}'", kStrictC, flags));
}

std::string Trial::radial_answers() const {
  return run(fmt::format(R"(set -o pipefail
      for file in {}; do
        radial launch tablesrc location="$file" ! model location=model.yaml ! tablesink |
          awk -F, -v OFS='\t' 'NR == 1 {{ for (i = 1; i <= NF; ++i) at[$i] = i; next }}
                               {{ print $at["status"], $at["distance"], $at["label"] }}' || exit
      done)",
                         kind.test_files));
}

size_t Trial::stated(std::string_view words) const {
  return std::stoul(summary.substr(summary.find(words)).substr(words.size()));
}

}  // namespace radial::test
