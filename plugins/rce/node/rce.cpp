#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <radial/plugin.hpp>
#include <utility>

#include "plugins/rce/classifier.hpp"
#include "plugins/rce/node/chip_backend.hpp"
#include "plugins/rce/node/collector.hpp"
#include "plugins/rce/node/export_c.hpp"
#include "plugins/rce/node/export_rtl.hpp"
#include "plugins/rce/node/state.hpp"
#include "plugins/rce/node/summary.hpp"
#include "plugins/rce/node/trainer.hpp"

namespace radial::rce {
namespace {

static_assert(int(Verdict::uncertain) == int(Status::uncertain) &&
              int(Verdict::unknown) == int(Status::unknown));

class Rce final : public Learner, public ExportsC, public ExportsRtl {
 public:
  void prepare() override {
    require_fitted();
    trainer_.check();
    if (fitted()) install();
  }

  void negotiate() override {
    check_input(in_.format());
    const Format& in = in_.format();
    out_.set_format({.kind = Kind::decisions,
                     .timed = in.timed,
                     .labelled = in.labelled,
                     .rate = in.rate,
                     .tile_width = in.tile_width,
                     .tile_height = in.tile_height,
                     .top = *top_,
                     .classes = state_.classes});
  }

  Ordering ordering() const override {
    return backend_.hardware() || fitting() ? Ordering::in_sequence : Ordering::any;
  }

  void process(Step& step) override {
    const Codes& rows = step.read(in_);
    auto& [answers, work] = step.scratch<Scratch>(*this);
    const size_t ranks = std::min<size_t>(*top_, answerable_classes_);
    if (backend_.hardware()) {
      chip_.processor().classify(rows.values, ranks, answers);
    } else {
      classifier_->classify(rows.values, ranks, answers, work);
    }
    Decisions& decisions = step.write(out_);
    decisions.copy_origins(rows);
    describe(answers, ranks, decisions);
    disown_odd_rows(rows, decisions);
  }

  void finish() override { chip_.finish(); }

  void observe(Step& step) override {
    if (!collector_) collector_.emplace(in_.format(), trainer_.seed());
    collector_->observe(step.read(in_), step.item());
  }

  void fit(const Progress& progress) override {
    const std::optional<Collector> collector = std::exchange(collector_, std::nullopt);
    if (!collector) throw Error("there are no rows to learn from");
    check_rows(*collector);
    State known = state_;
    const Examples examples = collector->examples(known.classes);
    constexpr size_t kManyClasses = 20;
    if (!fitted() && examples.classes > kManyClasses && 2 * examples.classes > examples.size()) {
      warn(fmt::format(
          "{} rows have {} different labels: label= should name a class, not a measurement",
          examples.size(), examples.classes));
    }
    ChipBackend* chip = backend_.hardware() ? &chip_ : nullptr;
    Outcome outcome = fitted() ? trainer_.teach(std::move(known), examples, chip, progress)
                               : trainer_.train(examples, std::move(known.classes), chip, progress);
    for (const std::string& warning : outcome.warnings) warn(warning);
    summary_ = {fitted(), collector->labelled_rows(), examples.size(),
                std::move(outcome.validation)};
    outcome.state.least_values =
        std::min(collector->least_values(), fitted() ? state_.least_values : UINT32_MAX);
    state_ = std::move(outcome.state);
    chip_.finish();
  }

  bool teachable() const override { return true; }
  void save(Record& record) const override { save_state(state_, record); }
  void load(const Record& record) override {
    state_ = load_state(record, trainer_.method(), trainer_.metric());
  }

  void export_c(CStage& stage) const override { classifier_c(state_, stage); }

  RtlPart export_rtl(const Golden& golden) const override {
    return classifier_rtl(state_, chip_.shape_for(state_.model, state_.model.network.size()),
                          golden);
  }

  void report(Report& report) const override {
    if (state_.classes.empty()) return;
    report.add("neurons", state_.model.network.size());
    report.add("bytes", state_.model.network.bytes);
    report.add("features", state_.model.encoder.features);
    report.add("classes", state_.classes.size());
    report.add("model_bytes", state_.model_bytes(), "B");
    if (summary_) summary_->report(state_, report);
    chip_.report(report);
    if (!report.hardware)  // a chip that ran has its own, under the same name
      report.add("gates_estimate", chip_.estimated_gates(state_.model, trainer_.method()));
  }

 private:
  struct Scratch {
    Answers answers;
    Classifier::Workspace work;
  };

  void install() {
    answerable_classes_ = count_classes(state_.model.network.labels);
    if (backend_.hardware()) {
      chip_.load(state_.model, trainer_.method());
    } else {
      classifier_.emplace(state_.model);
    }
  }

  void check_input(const Format& format) const {
    const size_t features = format.channels.size();
    if (features == 0 || features > hw::rce::kMaxBytes) {
      throw InputError(
          fmt::format("rows have {} features: expected 1 to {}", features, hw::rce::kMaxBytes));
    }
    if (!fitted() && !collector_) return;
    const Encoder& trained = state_.model.encoder;
    const auto [width, bits] = fitted()
                                   ? std::pair<size_t, int>(trained.features, trained.code_bits)
                                   : collector_->row_format();
    if (features != width || format.bits != bits) {
      throw InputError(
          fmt::format("rows have {} features of {} bits: expected {} of {} bits, as in training",
                      features, format.bits, width, bits));
    }
  }

  void check_rows(const Collector& collector) {
    const size_t blank = collector.blank_rows();
    if (collector.labelled_rows() == 0) {
      throw Error(blank > 0 ? "every value of the labelled rows is missing"
                            : "no row has a label: give the source label= or label-from=, even if "
                              "all rows are of one class");
    }
    if (blank > 0) warn(fmt::format("rows left out because every value is missing: {}", blank));
  }

  /// A missing code counts as the middle of its range, and a wild value as its end. Either can
  /// make a row pass for a usual one.
  void disown_odd_rows(const Codes& rows, Decisions& decisions) const {
    constexpr double kSparseNovelty = 2;
    constexpr double kSaturatedNovelty = 1.25;  // some good tiles are too, and must fail no frame
    const int bits = state_.model.encoder.code_bits;
    for (size_t r = 0; r < rows.rows(); ++r) {
      const int16_t* codes = rows.row(r).data();
      const bool sparse = radial_rce_count_values(codes, rows.width) < state_.least_values;
      const double excess =
          double(radial_rce_count_saturated(codes, rows.width, bits)) - state_.most_saturated;
      if (!sparse && excess <= 0) continue;
      Decision& decision = decisions.answers[r];
      decision.status = Status::unknown;
      decision.novelty =
          std::max(decision.novelty,
                   sparse ? kSparseNovelty : kSaturatedNovelty + excess / double(rows.width));
    }
  }

  void describe(const Answers& answers, size_t ranks, Decisions& decisions) const {
    decisions.answers.resize(answers.best.size());
    std::ranges::transform(answers.best, decisions.answers.begin(), [&](const Answer& answer) {
      return Decision{state_.classes[answer.label], answer.distance,
                      static_cast<Status>(answer.verdict), novelty(state_.model.network, answer)};
    });
    decisions.top = *top_;
    decisions.candidates.resize(answers.best.size() * decisions.top);
    for (size_t i = 0; i < answers.ranked.size(); ++i) {
      const auto [label, distance] = answers.ranked[i];
      decisions.candidates[i / ranks * decisions.top + i % ranks] = {state_.classes[label],
                                                                     distance};
    }
  }

  Input<Codes> in_{this, "in", "Feature vectors"};
  Output<Decisions> out_{this, "out", "A label, a status, a distance and a novelty for each row"};
  Trainer trainer_{this};
  Param<int> top_{this,
                  "top",
                  0,
                  "How many of the best classes to list with each answer",
                  {.min = 0, .max = 256, .role = Role::adjustable}};
  BackendChoice backend_{this};
  ChipBackend chip_{this};

  State state_;
  size_t answerable_classes_ = 0;
  std::optional<Classifier> classifier_;
  std::optional<Collector> collector_;
  std::optional<Summary> summary_;
};

}  // namespace

RADIAL_NODE(Rce, "rce", "Classifies feature vectors with a restricted Coulomb energy network");

}  // namespace radial::rce
