#include "plugins/rce/training/trial.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "plugins/common/spread.hpp"
#include "plugins/rce/classifier.hpp"

namespace radial::rce {
namespace {

double typical_spread(const Draft& draft) {
  std::vector<double> spreads = draft.spreads;
  return quantile(spreads, 0.5);
}

double typical_distance(const Draft& draft) {
  const double spread = typical_spread(draft);
  return draft.model.network.metric == Metric::l2 ? spread * spread : spread;
}

/// Brier's score, for a probability that rises with the lead. The logistic curve is drawn with
/// (1 + x / 16)^16, since the last bit of exp() differs between machines.
double brier(double lead) {
  double odds = 1 + std::min(std::abs(lead), 1e3) / 16;
  for (int squaring = 0; squaring < 4; ++squaring) odds *= odds;
  const double wrong = lead > 0 ? 1 / (1 + odds) : odds / (1 + odds);
  return wrong * wrong;
}

}  // namespace

Trial::Trial(std::vector<Draft> drafts, std::span<const Fold> folds) : drafts_(std::move(drafts)) {
  for (size_t f = 0; f < folds.size(); ++f) measure(drafts_[f], folds[f].held_out);
  fit_temperature();
}

void Trial::measure(const Draft& draft, const Examples& rows) {
  const Network& network = draft.model.network;
  const double typical = typical_distance(draft);
  const std::vector<uint8_t> bytes = encode(draft.model.encoder, rows.codes);
  const Bank bank(network);
  Bank::Workspace work;
  for (size_t r = 0; r < rows.size(); ++r) {
    const std::span<const Key> keys =
        bank.measure({&bytes[r * network.bytes], network.bytes}, work);
    Key own = kSilent;
    Key rival = kSilent;
    for (size_t n = 0; n < network.size(); ++n) {
      const bool ours = network.labels[n] == rows.labels[r];
      own = std::min(own, ours ? keys[n] : kSilent);
      rival = std::min(rival, ours ? kSilent : keys[n]);
    }
    const auto winner = std::ranges::find(keys, std::min(own, rival));
    const size_t next = r + 1;
    ends_run_.push_back(!rows.serial || next == rows.size() ||
                        rows.groups[next] != rows.groups[r] || rows.labels[next] != rows.labels[r]);
    leads_.push_back((rival - own) / typical);
    reaches_.push_back(length(network.metric, *winner) / draft.spreads[winner - keys.begin()]);
  }
}

void Trial::fit_temperature() {
  double least = std::numeric_limits<double>::max();
  std::vector<double> losses(leads_.size());
  // From sharp to soft. Sharper than the first, rows with no errors among them would all score 0.
  for (double temperature = 0.02; temperature < 8; temperature *= 1.5) {
    std::ranges::transform(leads_, losses.begin(),
                           [&](double lead) { return brier(lead / temperature); });
    const double total = std::accumulate(losses.begin(), losses.end(), 0.0);
    if (total >= least) continue;
    least = total;
    losses_ = losses;
    temperature_ = temperature;
  }
}

double Trial::lead_over(const Trial& other) const {
  double sum = 0;
  double squares = 0;
  double gain = 0;
  for (size_t r = 0; r < losses_.size(); ++r) {
    gain += other.losses_[r] - losses_[r];
    if (!ends_run_[r]) continue;
    sum += gain;
    squares += gain * gain;
    gain = 0;
  }
  // A fraction of one row is no evidence, however steady.
  constexpr double kLeastError = 0.2;
  return sum / (std::sqrt(squares) + kLeastError);
}

double Trial::radius_in_spreads(const Draft& draft, double unknown_share) const {
  constexpr double kUnvalidated = 2;
  if (reaches_.empty()) return kUnvalidated;
  std::vector<double> reaches = reaches_;
  std::ranges::sort(reaches);
  // A new row lies beyond the k-th of n rows with probability 1 - k / (n + 1).
  const auto leaving_out = [&](double share) {
    const double rank = std::ceil((1 - share) * static_cast<double>(reaches.size() + 1));
    return reaches[static_cast<size_t>(std::clamp<double>(rank, 1, double(reaches.size()))) - 1];
  };
  // One odd recording can be the whole tail. It should not open every neuron to all comers.
  const double reach = std::min(leaving_out(unknown_share), 1.5 * leaving_out(3 * unknown_share));
  // With very few rows, those of a fold can have no spread at all, and so an immense reach.
  double widest = 0;
  for (const Draft& fold : drafts_) widest = std::max(widest, typical_spread(fold));
  return std::max(reach * std::min(1.0, 1.5 * widest / typical_spread(draft)), 0.5);
}

Model Trial::calibrated(const Draft& draft, double unknown_share) const {
  const double scale = radius_in_spreads(draft, unknown_share);
  Model model = draft.model;
  Network& network = model.network;
  // Rows that are all alike have no spread, yet rounding can put them one off in every byte.
  const double least = std::ceil(length(network.metric, static_cast<double>(network.bytes)));
  for (size_t n = 0; n < network.size(); ++n) {
    // Rounded up: rows of categories lie at just a few distances, so many can be on the very edge.
    const double radius =
        unknown_share > 0 ? std::max(std::ceil(scale * draft.spreads[n]), least) : HUGE_VAL;
    network.radii[n] = static_cast<uint32_t>(std::min<double>(radius, network.max_radius()));
  }
  constexpr double kLogOfNineToOne = 2.2;
  const double margin = kLogOfNineToOne * temperature_ * typical_distance(draft);
  network.margin = static_cast<uint32_t>(
      std::min<double>(margin, hw::rce::max_distance(network.metric, network.bytes)));
  return model;
}

Validation Trial::validate(std::span<const Fold> folds, double unknown_share) const {
  Validation validation;
  for (size_t f = 0; f < folds.size(); ++f) {
    validation.add(calibrated(drafts_[f], unknown_share), folds[f].held_out);
  }
  return validation;
}

}  // namespace radial::rce
