// The promise: one model gives the same bytes on both backends, on every SIMD target, at every
// thread count and however its input is cut into blocks. --rand-seed=N tries other models.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <radial/pipeline.hpp>

#include "tests/e2e/same_bytes_inputs.hpp"
#include "tests/support/files.hpp"
#include "tests/support/simd.hpp"

namespace radial::test {
namespace {

// All that came out, a line for each answer, row of codes or row of pixels.
class Transcript {
 public:
  void add(const Result& result) {
    if (const Codes* codes = result.find<Codes>()) {
      for (size_t row = 0; row < codes->rows(); ++row) add_numbers(codes->row(row));
    } else if (const Image* image = result.find<Image>()) {
      for (int y = 0; y < image->height; ++y)
        add_numbers(std::span(image->row(y), image->row_bytes()));
    }
    for (const Label& label : result.labels()) add_label(label);
  }

  void check_against(const Transcript& expected) const {
    REQUIRE(!expected.lines_.empty());
    REQUIRE(lines_.size() == expected.lines_.size());
    const auto [found, wanted] = std::ranges::mismatch(lines_, expected.lines_);
    if (found != lines_.end())
      FAIL_CHECK("line ", found - lines_.begin(), ":\n", *found, "\nin place of\n", *wanted);
  }

 private:
  template <class T>
  void add_numbers(std::span<T> numbers) {
    std::string& line = lines_.emplace_back();
    for (const int number : numbers) line += std::to_string(number) + ' ';
  }

  void add_label(const Label& label) {
    const Rect area = label.area.value_or(Rect{});
    std::string& line = lines_.emplace_back(
        fmt::format("{} at {},{}: {} {} {} {}", label.index, area.x, area.y, label.name,
                    to_string(label.status), label.distance, label.novelty));
    for (const Candidate& other : label.candidates)
      line += fmt::format(", {} {}", other.label.text(), other.distance);
  }

  std::vector<std::string> lines_;
};

struct Trial : MadeUpInputs {
  explicit Trial(unsigned number)
      : MadeUpInputs(doctest::getContextOptions()->rand_seed * 1000 + number) {}

  std::string training;           // a launch line, with appsrcs named data and masks
  std::string source = "appsrc";  // of the runs
  std::string settings;           // of the model
  std::string chip;               // more of them, for the hardware
  std::vector<Example> examples;
  std::vector<Example> masks;
  std::vector<Example> inputs;

  void check() {
    INFO(training, "; then ", source, " ! model ", settings, " ", chip);
    const std::string model = trained({.threads = 1});
    const Transcript expected = run({.threads = 1});
    for_each_simd_target([&] {
      run({.threads = between(2, 4)}).check_against(expected);
      in_blocks(Backend::software).check_against(expected);
    });
    INFO("on the hardware");
    run({.backend = Backend::hardware, .threads = 2}).check_against(expected);
    in_blocks(Backend::hardware).check_against(expected);
    check_training(model);
  }

 private:
  std::string trained(const Options& options) const {
    Description description = with_examples(Description::parse(training), examples, "data");
    if (!masks.empty()) description = with_examples(description, masks, "masks");
    train(description, folder_ / "model.yaml", options);
    return read_bytes(folder_ / "model.yaml");
  }

  // Training is the slow part, so each trial takes one of the targets.
  void check_training(const std::string& expected) {
    int wait = between(0, int(hwy::SupportedAndGeneratedTargets().size()) - 1);
    for_each_simd_target([&] {
      if (wait-- == 0) CHECK(trained({.backend = Backend::hardware, .threads = 2}) == expected);
    });
  }

  Description running(std::optional<Backend> backend) const {
    return Description::parse(fmt::format("{} ! model location='{}' {} {} ! appsink", source,
                                          folder_ / "model.yaml", settings,
                                          backend == Backend::hardware ? chip : ""));
  }

  Transcript run(const Options& options) const {
    Transcript transcript;
    Pipeline pipeline(with_examples(running(options.backend), inputs), options);
    pipeline.on_result([&](const Result& result) { transcript.add(result); });
    REQUIRE(pipeline.run().failures.empty());
    return transcript;
  }

  Transcript in_blocks(Backend backend) {
    Transcript transcript;
    Pipeline pipeline(running(backend), {.backend = backend});
    for (const Example& input : inputs) {
      if (const auto* picture = std::get_if<LabelledImage>(&input)) {
        transcript.add(pipeline.process(picture->image));
      } else {
        feed_blocks(std::get<Samples>(input), pipeline, transcript);
      }
      transcript.add(pipeline.flush());
    }
    return transcript;
  }

  void feed_blocks(Samples block, Pipeline& pipeline, Transcript& transcript) {
    for (auto rest = std::get<std::span<const double>>(block.values); !rest.empty();) {
      const size_t count =
          std::min(rest.size(), block.channels * size_t(between(1, one_of({3, 200}))));
      block.values = rest.first(count);
      rest = rest.subspan(count);
      transcript.add(pipeline.process(block));
    }
  }

  TempDir folder_;
};

void add_rows(Trial& trial, int channels, int least, int most) {
  for (int kind = 0; kind < Trial::kClasses; ++kind) {
    trial.examples.emplace_back(trial.rows(kind, trial.between(least, most), channels, false));
    trial.inputs.emplace_back(trial.rows(kind, trial.between(least, most), channels, kind > 0));
  }
}

TEST_CASE("tables, with each learner and metric") {
  unsigned number = 0;
  for (const char* learner : {"compact", "zoned", "hpl", "dda", "tr"}) {
    for (const char* metric : {"l2", "l1"}) {
      Trial trial(++number);
      trial.training = fmt::format("appsrc name=data ! digitize bits={}", trial.between(6, 16));
      trial.training += fmt::format(" ! rce learner={} metric={} neurons={}", learner, metric,
                                    trial.between(3, 40));
      trial.settings = fmt::format("top={}", trial.between(0, 4));
      trial.chip = fmt::format("lanes={}", trial.between(1, 32));
      add_rows(trial, trial.between(1, 70), 12, 40);
      trial.check();
    }
  }
}

TEST_CASE("windows, with each kind of feature, and resampled") {
  unsigned number = 100;
  for (const std::string kinds : {"statistics", "correlations", "bands", "mel", "cepstra",
                                  "statistics,correlations,bands ! rce neurons=8"}) {
    for (const bool whole : {false, true}) {
      Trial trial(++number);
      const bool sound = kinds == "mel" || kinds == "cepstra";
      const int rate = sound ? 4000 : 100;
      const int size = sound ? trial.between(200, 400) : trial.between(16, 150);
      const std::string cut =
          whole ? "whole=true"
                : fmt::format("size={} hop={}", size, trial.between(size / 4, size + 9));
      trial.training =
          fmt::format("appsrc name=data rate={} ! digitize bits={} ! window {} ! features kinds={}",
                      rate, trial.between(8, 16), cut, kinds);
      trial.source = fmt::format("appsrc rate={}", rate * trial.one_of({1.0, 0.7, 1.6}));
      trial.chip = fmt::format("features0.lanes={}", trial.between(4, 64));
      add_rows(trial, trial.between(2, sound ? 2 : 9), 2 * size, 4 * size);
      trial.check();
    }
  }
}

TEST_CASE("point sets") {
  for (const int dimensions : {1, 2, 3, 4}) {
    Trial trial(200 + unsigned(dimensions));
    trial.training = fmt::format(
        "appsrc name=data ! digitize ! features kinds=points dimensions={}", dimensions);
    add_rows(trial, dimensions * trial.between(2, 20), 5, 30);
    trial.check();
  }
}

TEST_CASE("tiles and whole pictures, with each kind of feature") {
  unsigned number = 300;
  for (const char* kinds :
       {"subsample", "histograms", "colours", "hog", "histograms,hog ! rce neurons=8"}) {
    for (const bool tiled : {true, false}) {
      Trial trial(++number);
      const int side = trial.between(8, 24);
      trial.training = "appsrc name=data";
      if (trial.between(0, 1) == 1) trial.training += " ! digitize bin=2";
      if (tiled)
        trial.training +=
            fmt::format(" ! window size={} hop={}", side, trial.between(side / 2, side + 3));
      trial.training +=
          fmt::format(" ! features grid={} cells=2 kinds={}", trial.between(1, 8), kinds);
      for (int kind = 0; kind < Trial::kClasses; ++kind) {
        trial.examples.emplace_back(trial.picture(kind, 64, 48));
        trial.inputs.emplace_back(trial.picture(kind, trial.between(48, 140), 49 + kind));
      }
      trial.check();
    }
  }
}

TEST_CASE("edges, with each input stage") {
  unsigned number = 400;
  for (const char* stage : {"gradient", "pixels", "context"}) {
    for (const char* output : {"binary", "strength"}) {
      Trial trial(++number);
      trial.training = fmt::format("appsrc name=data ! rbfnn name=n inputs={} units={}", stage,
                                   trial.between(4, 12));
      trial.training +=
          fmt::format(" tf={}  appsrc name=masks ! n.target", 16 << trial.between(1, 3));
      trial.settings = fmt::format("output={} sensitivity={}", output, trial.between(5, 20) / 10.0);
      trial.chip = fmt::format("lanes={} skip={}", trial.between(1, 9), number % 4 == 1);
      trial.examples = {trial.picture(2, 40, 24)};
      trial.masks = {trial.borders(2, 40, 24)};
      for (const int width : {trial.between(1, 5), trial.between(6, 63), trial.between(64, 140)})
        trial.inputs.emplace_back(trial.picture(1, width, trial.between(1, 12)));
      trial.check();
    }
  }
}

}  // namespace
}  // namespace radial::test
