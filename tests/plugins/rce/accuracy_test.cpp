// The figures of docs/rce.md, as means of five seeds. Run the program to see them.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <radial/pipeline.hpp>
#include <random>

#include "tests/support/files.hpp"

namespace radial::test {
namespace {

constexpr int kSeeds = 5;
using Lines = std::vector<std::string>;

Lines lines_of(const std::string& name) {
  std::ifstream file(data_path(name));
  Lines lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

std::string write_lines(const TempDir& dir, std::string_view name,
                        std::span<const std::string> lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return dir.write(name, text);
}

std::string table(const std::string& file, std::string_view label = {}) {
  return fmt::format("tablesrc location='{}' {}{}", file, label.empty() ? "" : "label=", label);
}

void train_model(const std::string& source, std::string_view settings, int seed,
                 const std::string& model) {
  train(Description::parse(fmt::format("{} ! rce seed={} {}", source, seed, settings)), model);
}

RunReport score(const std::string& source, const std::string& model) {
  return Pipeline::parse(fmt::format("{} ! model location='{}' ! score", source, model)).run();
}

struct Figures {
  double accuracy = 0;
  double strict = 0;
  double neurons = 0;  ///< the most
};

Figures measure(const std::string& prefix, std::string_view label, std::string_view settings) {
  const TempDir dir;
  Figures figures;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    train_model(table(data_path(prefix + "train.csv"), label), settings, seed, dir / "m.yaml");
    const RunReport report = score(table(data_path(prefix + "test.csv"), label), dir / "m.yaml");
    figures.accuracy += report.node("score0").number("accuracy") / kSeeds;
    figures.strict += report.node("score0").number("strict_accuracy") / kSeeds;
    figures.neurons = std::max(figures.neurons, report.node("model0/rce0").number("neurons"));
  }
  fmt::print("{} {}: accuracy {:.4f}, strict {:.4f}, at most {} neurons\n", prefix, settings,
             figures.accuracy, figures.strict, figures.neurons);
  return figures;
}

/// The novelty of each test row, by whether its gas was left out of training.
std::map<bool, std::vector<double>> novelties(const std::string& model, Symbol left_out) {
  auto pipeline = Pipeline::parse(fmt::format("{} ! model location='{}' ! appsink",
                                              table(data_path("gas/test.csv"), "gas"), model));
  std::map<bool, std::vector<double>> by_newness;
  pipeline.on_result([&](const Result& result) {
    const Decisions& rows = *result.find<Decisions>();
    for (size_t r = 0; r < rows.rows(); ++r) {
      by_newness[rows.marks[r].label == left_out].push_back(rows.answers[r].novelty);
    }
  });
  pipeline.run();
  return by_newness;
}

double share_above(const std::vector<double>& values, double limit) {
  return double(std::ranges::count_if(values, [&](double v) { return v > limit; })) /
         double(values.size());
}

TEST_SUITE("data") {
  TEST_CASE("gas") {
    const Figures standard = measure("gas/", "gas", "");
    CHECK(standard.accuracy >= 0.993);
    CHECK(standard.strict >= 0.98);
    CHECK(standard.neurons <= 128);
    const Figures small = measure("gas/", "gas", "neurons=32");
    CHECK(small.accuracy >= 0.992);
    CHECK(small.neurons <= 32);
    const Figures zoned = measure("gas/", "gas", "learner=zoned neurons=449");
    CHECK(zoned.strict >= 0.9686);
    CHECK(zoned.neurons <= 449);
  }

  TEST_CASE("handwritten digits") {
    CHECK(measure("tables/pendigits-", "label", "").accuracy >= 0.972);
    CHECK(measure("tables/optdigits-", "label", "").accuracy >= 0.977);
  }

  TEST_CASE("fifty rows bring a model of the first batch up to date with a later one") {
    const TempDir dir;
    const std::string first = table(data_path("gas/batch1.dat"));
    double later = 0;
    double kept = 0;
    for (int seed = 1; seed <= kSeeds; ++seed) {
      train_model(first, "", seed, dir / "m.yaml");
      std::mt19937 random(seed);
      for (int batch = 2; batch <= 10; ++batch) {
        Lines lines = lines_of(fmt::format("gas/batch{}.dat", batch));
        std::ranges::shuffle(lines, random);
        const std::string lesson =
            table(write_lines(dir, "lesson.dat", std::span(lines).first(50)));
        const std::string rest = table(write_lines(dir, "rest.dat", std::span(lines).subspan(50)));
        teach(Description::parse(fmt::format("{} ! model location='{}'", lesson, dir / "m.yaml")),
              dir / "taught.yaml");
        later += score(rest, dir / "taught.yaml").node("score0").number("accuracy") / (9 * kSeeds);
        kept += score(first, dir / "taught.yaml").node("score0").number("accuracy") / (9 * kSeeds);
      }
    }
    fmt::print("drift: later batches {:.4f}, batch 1 {:.4f}\n", later, kept);
    CHECK(later >= 0.94);
    CHECK(kept >= 0.98);
  }

  // Thirty models would take too long, so each gas has one seed of its own.
  TEST_CASE("a gas that was left out of training is unknown") {
    constexpr int kGases = 6;
    const TempDir dir;
    double auroc = 0;
    double caught = 0;
    double lost = 0;
    for (int gas = 1; gas <= kGases; ++gas) {
      Lines lines = lines_of("gas/train.csv");
      std::erase_if(
          lines, [&](const std::string& line) { return line.ends_with(fmt::format(",{}", gas)); });
      train_model(table(write_lines(dir, "five.csv", lines), "gas"), "", gas, dir / "m.yaml");
      auto by_newness = novelties(dir / "m.yaml", Symbol(std::to_string(gas)));
      const std::vector<double>& known = by_newness[false];
      for (const double novelty : known)
        auroc += share_above(by_newness[true], novelty) / double(known.size() * kGases);
      caught += share_above(by_newness[true], 1) / kGases;
      lost += share_above(known, 1) / kGases;
    }
    fmt::print("new gas: AUROC {:.3f}, unknown {:.3f}; known rows unknown {:.4f}\n", auroc, caught,
               lost);
    CHECK(auroc >= 0.94);
    CHECK(caught >= 0.5);
    CHECK(lost < 0.015);
  }
}

}  // namespace
}  // namespace radial::test
