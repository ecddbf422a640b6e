// A recipe tried on held-out rows: how good it is, and what radii and margin it needs.
#pragma once

#include <span>
#include <vector>

#include "plugins/rce/training/recipe.hpp"
#include "plugins/rce/training/validation.hpp"

namespace radial::rce {

class Trial {
 public:
  /// One draft for each fold.
  Trial(std::vector<Draft> drafts, std::span<const Fold> folds);

  /// How many standard errors lower this trial's loss is than that of another on the same folds.
  double lead_over(const Trial& other) const;

  /// Gives a draft the radii at which `unknown_share` of the held-out rows were unknown, and the
  /// margin within which a rival was right about once in ten times.
  Model calibrated(const Draft& draft, double unknown_share) const;

  Validation validate(std::span<const Fold> folds, double unknown_share) const;

 private:
  void measure(const Draft& draft, const Examples& rows);
  void fit_temperature();
  double radius_in_spreads(const Draft& draft, double unknown_share) const;

  std::vector<Draft> drafts_;
  // For each held-out row:
  std::vector<double> leads_;    ///< of its class over the nearest other, in typical distances
  std::vector<double> reaches_;  ///< from its winner, in that neuron's spreads
  std::vector<double> losses_;   ///< a smooth count of errors, which is steadier than the real one
  /// Serial rows of one group and class err together, so a run of them is one piece of evidence.
  std::vector<bool> ends_run_;
  double temperature_ = 1;
};

}  // namespace radial::rce
