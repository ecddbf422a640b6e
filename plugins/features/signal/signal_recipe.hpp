// The features of windows and of point sets, as the node sees them.
#pragma once

#include <radial/node.hpp>

#include "plugins/features/recipe.hpp"
#include "plugins/features/signal/plan.hpp"

namespace radial::features {

/// The node's parameters that concern signals and point sets.
class SignalOptions {
 public:
  explicit SignalOptions(Node* node) : node_(node) {}

  /// The kinds that suit windows or codes of this format.
  static std::vector<FeatureKind> default_kinds(const Format& format);

  std::unique_ptr<Recipe> design(const std::vector<FeatureKind>& kinds, const Format& format);
  std::unique_ptr<Recipe> load(const std::vector<FeatureKind>& kinds, const Record& record) const;

 private:
  SignalDesign from_parameters(const std::vector<FeatureKind>& kinds) const;

  static inline const SignalDesign kDefaults;

  Node* node_;
  Param<int> bands_{
      node_, "bands", kDefaults.bands, "Band powers a channel", {.min = 1, .max = 64}};
  Param<int> mels_{
      node_, "mels", kDefaults.mels, "Mel bands, also under the cepstra", {.min = 2, .max = 128}};
  Param<int> cepstra_{
      node_, "cepstra", kDefaults.cepstra, "Cepstral coefficients a step", {.min = 1, .max = 128}};
  Param<int> steps_{node_,
                    "steps",
                    kDefaults.steps,
                    "Stretches of time that mel bands and cepstra are averaged over",
                    {.min = 1, .max = 256}};
  Param<double> trim_{
      node_,
      "trim",
      kDefaults.trim,
      "Mel bands and cepstra skip ends this far below the loudest frame; 0 keeps all",
      {.min = 0, .max = 120, .unit = "dB"}};
  Param<int> dimensions_{node_,
                         "dimensions",
                         std::nullopt,
                         "Coordinates a point; by default as the columns' names repeat, or else 3",
                         {.min = 1, .max = 4}};
};

}  // namespace radial::features
