#include "plugins/features/signal/signal_recipe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "plugins/features/signal/clocked_features.hpp"
#include "plugins/features/signal/export_c.hpp"
#include "plugins/features/signal/vector_features.hpp"

namespace radial::features {
namespace {

constexpr double kShortestUtterance = 0.5;  // seconds
constexpr int kShortestForBands = 16;       // samples
constexpr int32_t kFurthestZero = 1 << 22;
constexpr size_t kMostPoints = 1024;  // their distances are taken pair by pair
constexpr size_t kMostMelFeatures = 1 << 18;

/// 2 for X0,Y0,X1,Y1, and 0 if the names do not repeat like that.
uint32_t dimensions_by_name(const std::vector<Channel>& channels) {
  for (uint32_t period = 1; period <= 4 && period < channels.size(); ++period) {
    bool repeats = channels.size() % period == 0;
    for (size_t at = period; at < channels.size(); ++at) {
      repeats = repeats && axis_of(channels[at].name) == axis_of(channels[at - period].name);
    }
    if (repeats) return period > 1 ? period : 0;
  }
  return 0;
}

template <class Features>
class SignalExtractor : public Extractor {
 public:
  template <class... Arguments>
  explicit SignalExtractor(Arguments&&... arguments) : features_(arguments...) {}

  void open(const Packet& packet) override {
    point_sets_ = std::get_if<Codes>(&packet);
    if (point_sets_) return;
    const auto& windows = std::get<Windows>(packet);
    stretches_.clear();
    for (const auto [first, length] : windows.spans) stretches_.push_back({first, length});
    features_.load(windows.samples, stretches_);
  }

  void extract(size_t row, int32_t* raw) override {
    if (point_sets_) {
      features_.of_points(point_sets_->row(row), raw);
    } else {
      features_.of_window(row, raw);
    }
  }

 protected:
  Features features_;

 private:
  const Codes* point_sets_ = nullptr;
  std::vector<Stretch> stretches_;
};

class ClockedExtractor final : public SignalExtractor<ClockedFeatures> {
 public:
  using SignalExtractor::SignalExtractor;
  int64_t gates() const override { return features_.gates(); }
  int64_t memory_bytes() const override { return features_.memory_bytes(); }
};

SignalDesign checked(SignalDesign design) {
  const size_t channels = design.channels.size();
  if (design.has(FeatureKind::points)) {
    if (design.kinds.size() > 1) throw UsageError("kinds: points goes with no other kind");
    if (channels % design.dimensions != 0 || channels > kMostPoints * design.dimensions) {
      throw UsageError(fmt::format(
          "expected up to {} points of {} coordinates, found {} columns; see dimensions=, and the "
          "source's ignore=",
          kMostPoints, design.dimensions, channels));
    }
  }
  if ((design.has(FeatureKind::mel) || design.has(FeatureKind::cepstra)) && design.rate == 0) {
    throw UsageError("mel bands need the sample rate; give the source rate= or time=");
  }
  const size_t each_step =
      (design.has(FeatureKind::mel) ? design.mels : 0) +
      (design.has(FeatureKind::cepstra) ? std::min(design.cepstra, design.mels) : 0);
  if (const size_t count = channels * design.steps * each_step; count > kMostMelFeatures) {
    throw UsageError(
        fmt::format("expected up to {} mel bands and cepstra over all channels and steps, found {}",
                    kMostMelFeatures, count));
  }
  return design;
}

class SignalRecipe final : public Recipe {
 public:
  explicit SignalRecipe(SignalDesign design) : design_(checked(std::move(design))), plan_(design_) {
    if (plan_.names.empty()) throw UsageError("kinds: correlations need two channels or more");
  }

  const std::vector<std::string>& names() const override { return plan_.names; }

  void check(const Format& format) const override {
    if (plan_.points && format.kind != Kind::codes) {
      throw UsageError(
          "kinds=points takes each row as a set of points, so no window goes before it");
    }
    if (!plan_.points && format.kind != Kind::windows) {
      throw UsageError("these kinds of feature are taken over windows; put a window node first");
    }
    if (format.channels.size() != design_.channels.size() ||
        static_cast<uint32_t>(format.length) != design_.length) {
      throw InputError(fmt::format("expected {} channels of length {}, found {} of length {}",
                                   design_.channels.size(), design_.length, format.channels.size(),
                                   format.length));
    }
  }

  void save(Record& record) const override {
    record.put_texts("channels", design_.channels);
    record.put_numbers("zero", design_.zero);
    record.put_number("rate", design_.rate);
    record.put_number("length", design_.length);
  }

  void export_c(CStage& stage) const override { signal_features_c(plan_, stage); }

  std::unique_ptr<Extractor> on_software() const override {
    return std::make_unique<SignalExtractor<VectorFeatures>>(plan_);
  }

  std::unique_ptr<Extractor> on_hardware(int lanes, hw::sensor::Meter& meter) const override {
    return std::make_unique<ClockedExtractor>(plan_, static_cast<uint32_t>(lanes), meter);
  }

 private:
  SignalDesign design_;
  SignalPlan plan_;
};

}  // namespace

std::vector<FeatureKind> SignalOptions::default_kinds(const Format& format) {
  if (format.kind == Kind::codes) {
    if (dimensions_by_name(format.channels) > 0) return {FeatureKind::points};
    throw UsageError(
        "expected windows, or points in columns such as X0,Y0,X1,Y1; put a window node first, or "
        "give kinds=points");
  }
  const bool whole = format.length == 0;
  if (format.rate >= kLowestAudioRate && format.channels.size() <= 2 &&
      (whole || format.length >= kShortestUtterance * format.rate)) {
    return {FeatureKind::cepstra};
  }
  std::vector kinds{FeatureKind::statistics, FeatureKind::correlations};
  if (whole || format.length >= kShortestForBands) kinds.push_back(FeatureKind::bands);
  return kinds;
}

SignalDesign SignalOptions::from_parameters(const std::vector<FeatureKind>& kinds) const {
  return {
      .kinds = kinds,
      .bands = static_cast<uint32_t>(*bands_),
      .mels = static_cast<uint32_t>(*mels_),
      .cepstra = static_cast<uint32_t>(*cepstra_),
      .steps = static_cast<uint32_t>(*steps_),
      .trim = *trim_,
      .dimensions = static_cast<uint32_t>(dimensions_.optional().value_or(kDefaults.dimensions))};
}

std::unique_ptr<Recipe> SignalOptions::design(const std::vector<FeatureKind>& kinds,
                                              const Format& format) {
  if (format.kind == Kind::codes && !dimensions_.optional()) {
    const uint32_t named = dimensions_by_name(format.channels);
    dimensions_.set(static_cast<int>(named > 0 ? named : kDefaults.dimensions));
  }
  SignalDesign design = from_parameters(kinds);
  design.rate = format.rate;
  design.length = static_cast<uint32_t>(format.length);
  for (const Channel& channel : format.channels) {
    const double zero = channel.step == 0 ? 0 : -channel.offset / channel.step;
    design.channels.push_back(channel.name);
    design.zero.push_back(
        static_cast<int32_t>(std::lround(std::clamp<double>(zero, -kFurthestZero, kFurthestZero))));
  }
  return std::make_unique<SignalRecipe>(std::move(design));
}

std::unique_ptr<Recipe> SignalOptions::load(const std::vector<FeatureKind>& kinds,
                                            const Record& record) const {
  SignalDesign design = from_parameters(kinds);
  design.channels = record.texts("channels");
  design.zero =
      record.numbers<int32_t>("zero", design.channels.size(), {-kFurthestZero, kFurthestZero});
  design.rate = record.number<double>("rate", {0, 1e12});
  design.length = record.number<uint32_t>("length", {.max = RADIAL_MAX_SAMPLES});
  if (design.channels.empty()) throw Error("the model's 'channels' is empty");
  return std::make_unique<SignalRecipe>(std::move(design));
}

}  // namespace radial::features
