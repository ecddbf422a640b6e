#pragma once

#include <radial/radial.hpp>
#include <string>
#include <vector>

#include "tests/support/files.hpp"

namespace radial::test {

/// A sample table in memory.
struct LoadedTable {
  LoadedTable(const std::string& file, const std::string& label) {
    auto reader = Pipeline::parse("tablesrc location='" + source_path("samples/" + file).string() +
                                  "' label=" + label + " ! appsink");
    reader.on_result([&](const Result& result) {
      const Reals& block = *result.find<Reals>();
      width = block.width;
      values.insert(values.end(), block.values.begin(), block.values.end());
      for (const Mark& mark : block.marks) labels.emplace_back(mark.label.text());
    });
    reader.run();
  }

  std::span<const double> rows(size_t first, size_t count = 1) const {
    return std::span(values).subspan(first * width, count * width);
  }

  size_t width = 0;
  std::vector<double> values;
  std::vector<std::string> labels;
};

inline std::vector<std::string> names_of(const std::vector<Label>& labels) {
  std::vector<std::string> names;
  for (const Label& label : labels) names.push_back(label.name);
  return names;
}

/// Windows of 64 samples at 50 Hz, every 32. It is trained once.
inline std::string activity_model() {
  static const TempDir folder;
  static const RunReport trained = train(
      Description::parse("tablesrc location='" + source_path("samples/activity/train").string() +
                         "' label=activity ! window size=64 ! features ! rce neurons=16"),
      folder / "activity.yaml");
  return "model location='" + folder / "activity.yaml'";
}

}  // namespace radial::test
