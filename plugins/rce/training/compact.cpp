#include "plugins/rce/training/compact.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <optional>

#include "plugins/rce/classifier.hpp"
#include "plugins/rce/training/memory.hpp"
#include "plugins/rce/training/relevance.hpp"
#include "plugins/rce/training/rounding.hpp"
#include "plugins/rce/training/trial.hpp"

namespace radial::rce {
namespace {

Space space_for(const Recipe& recipe, const Examples& examples, uint64_t seed) {
  Random random(seed);
  const std::vector<float> weights = recipe.selective
                                         ? relevance(examples, Space::kMaxUnreduced, random)
                                         : std::vector<float>(examples.features, 1);
  return {examples, weights, random};
}

/// A quick descent is enough to compare recipes.
enum class Effort : uint8_t { quick, full };

size_t steps_for(const Examples& examples, Effort effort) {
  const size_t steps = std::clamp<size_t>(examples.size() / 3, 700, 6000);
  return effort == Effort::full ? steps : steps * 2 / 5;
}

/// Tries recipes on one set of folds, and keeps the spaces that they share.
class Trials {
 public:
  Trials(std::vector<Fold> folds, uint64_t seed)
      : folds_(std::move(folds)), spaces_(folds_.size()), seed_(seed) {}

  const std::vector<Fold>& folds() const { return folds_; }

  Trial run(const Recipe& recipe, Effort effort, const OnProgress& progress) {
    std::vector<Draft> drafts(folds_.size());
    tbb::parallel_for(size_t{0}, folds_.size(), [&](size_t f) {
      const Examples& training = folds_[f].training;
      std::optional<Space>& space = spaces_[f][recipe.selective];
      if (!space) space = space_for(recipe, training, seed_);
      drafts[f] =
          cook(recipe, training, *space, steps_for(training, effort), Random(seed_ + f), progress);
    });
    return {std::move(drafts), folds_};
  }

 private:
  std::vector<Fold> folds_;
  std::vector<std::array<std::optional<Space>, 2>> spaces_;
  uint64_t seed_;
};

enum class Suits : uint8_t { any, whitening };

struct Change {
  double lead;  ///< the standard errors by which it must win
  Suits suits;
  void (*apply)(Recipe&);
};

void use_ramps(Recipe& recipe) {
  recipe.ramps = recipe.selective = true;
  recipe.bytes = SIZE_MAX;
  recipe.adaptation = 0.04F;
}

/// One neuron a class, on ramps that hardly tilt: a sum of each feature's own effect, which suits
/// few or noisy rows.
void make_additive(Recipe& recipe) {
  recipe = {.metric = recipe.metric,
            .bytes = SIZE_MAX,
            .selective = true,
            .ramps = true,
            .sharpness = 3,
            .jitter = 0.4F,
            .adaptation = 0.003F};
}

/// Tried in turn, each on the best recipe so far. The first recipe draws tight bounds around the
/// known rows, so the changes that loosen them, and hide what is new, must win by more.
constexpr std::array kChanges = {
    Change{1, Suits::whitening,
           [](Recipe& r) { r.bytes = SIZE_MAX, r.local = false, r.shrinkage = 0.3; }},
    Change{2, Suits::whitening, [](Recipe& r) { r.selective = !r.selective; }},
    Change{1, Suits::whitening, use_ramps},
    Change{1, Suits::any, make_additive},
    Change{0.75, Suits::any, [](Recipe& r) { r.neurons /= 4; }},
    Change{0.75, Suits::any, [](Recipe& r) { r.neurons = 0; }},
    Change{1, Suits::any, [](Recipe& r) { r.jitter = 1.4F, r.pull = 0.04F; }},
    Change{1, Suits::any, [](Recipe& r) { r.jitter = 0, r.sharpness *= 2.5F; }},
    Change{1.5, Suits::any, [](Recipe& r) { r.adaptation = r.adaptation < 0.1F ? 0.1F : 0.01F; }},
    Change{1, Suits::any, [](Recipe& r) { r.sharpness /= 2.5F; }},
    Change{1.5, Suits::whitening, [](Recipe& r) { r.bytes = SIZE_MAX; }},
    Change{1.5, Suits::whitening, [](Recipe& r) { r.shrinkage = r.shrinkage < 0.3 ? 0.3 : 0.8; }},
    Change{1.5, Suits::whitening, [](Recipe& r) { r.local = !r.local; }},
};

Recipe choose_recipe(Recipe recipe, size_t most_bytes, size_t features, Trials trials,
                     const OnProgress& progress) {
  constexpr size_t kAttempts = 2 * kChanges.size();
  std::vector<Recipe> tried = {recipe};
  Trial best = trials.run(recipe, Effort::quick, stage(progress, 0, 0));
  for (size_t attempt = 0; attempt < kAttempts; ++attempt) {
    const Change& change = kChanges[attempt % kChanges.size()];
    if (recipe.ramps && change.suits == Suits::whitening) continue;
    Recipe candidate = recipe;
    change.apply(candidate);
    // Whitening has no more directions than there are features.
    candidate.bytes =
        std::min({candidate.bytes, most_bytes, candidate.ramps ? SIZE_MAX : features});
    if (std::ranges::find(tried, candidate) != tried.end()) continue;
    tried.push_back(candidate);
    const double done = static_cast<double>(attempt) / kAttempts;
    Trial trial = trials.run(candidate, Effort::quick, stage(progress, done, done));
    if (trial.lead_over(best) <= change.lead) continue;
    best = std::move(trial);
    recipe = candidate;
  }
  return recipe;
}

void memorise(const Examples& examples, Compact& compact, Random& random) {
  constexpr size_t kClusters = 128;
  auto& [model, validation] = compact;
  const Matrix points = to_points(encode(model.encoder, examples.codes), model.network.bytes);
  remember(points, examples.labels, kClusters, model.memory, random);
  model.memory.errors_in_1000 =
      1000 * (validation.rows - validation.right) / std::max<size_t>(validation.rows, 1);
}

}  // namespace

Compact fit_compact(const Examples& examples, const CompactOptions& options,
                    const OnProgress& progress) {
  constexpr size_t kFirstBytes = 16;
  constexpr size_t kRowsToChoose = 3000;
  constexpr size_t kRowsToCalibrate = 5000;
  Random random(options.seed);
  // A roomy budget keeps an eighth free for teaching.
  const size_t neurons = options.neurons - (options.neurons > 64 ? options.neurons / 8 : 0);
  const size_t most_bytes = std::min(options.bytes, examples.features);
  Recipe recipe{options.metric, neurons, most_bytes};
  if (examples.serial) {
    // Windows cluster by recording. Whitening hard within such clusters would magnify just the ways
    // in which one recording of a class differs from the next.
    recipe.local = false;
    recipe.shrinkage = 0.3;
  }
  if (count_classes(examples.labels) > 1) {
    recipe.bytes = std::min(most_bytes, kFirstBytes);
    recipe = choose_recipe(recipe, options.bytes, examples.features,
                           {make_folds(examples, 4, kRowsToChoose, random), options.seed},
                           stage(progress, 0, 0.7));
  }
  Trials trials(make_folds(examples, 5, kRowsToCalibrate, random), options.seed);
  const Trial trial = trials.run(recipe, Effort::full, stage(progress, 0.8, 0.8));
  const Draft draft = cook(recipe, examples, space_for(recipe, examples, options.seed),
                           steps_for(examples, Effort::full), random, stage(progress, 0.9, 1));
  Compact compact{trial.calibrated(draft, options.unknown_share),
                  trial.validate(trials.folds(), options.unknown_share)};
  memorise(examples, compact, random);
  return compact;
}

uint32_t usual_saturation(const Examples& examples, double unknown_share) {
  uint32_t most = 0;
  for (const Rows& rows : rows_by_class(examples.labels)) {
    if (rows.empty()) continue;
    std::vector<uint32_t> counts;
    for (const uint32_t row : rows) {
      counts.push_back(radial_rce_count_saturated(examples.row(row).data(), examples.features,
                                                  examples.code_bits));
    }
    const auto left_out = static_cast<ptrdiff_t>(unknown_share / 4 * double(rows.size()));
    std::ranges::nth_element(counts, counts.begin() + left_out, std::greater());
    most = std::max(most, counts[left_out]);
  }
  return most;
}

}  // namespace radial::rce
