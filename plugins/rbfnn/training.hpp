// The rbfnn node's side for training: it checks and gathers the masks, and runs the trainer.
#pragma once

#include <optional>
#include <radial/learner.hpp>

#include "plugins/common/grey.hpp"
#include "plugins/rbfnn/hardware/chip_rules.hpp"
#include "plugins/rbfnn/train/trainer.hpp"

namespace radial::rbfnn {

class Training {
 public:
  /// Declares its parameters on `node`.
  explicit Training(Node* node) : node_(node) {}

  /// Throws InputError unless `mask` is a drawing of lines, the size of `picture`.
  void add(const Image& picture, const Image& mask);

  void use_hardware(const TrainingOptions& options, hw::Vcd* trace);

  /// `options` gives the network's shape, and the defaults of the parameters.
  const Trained& run(TrainingOptions options, const Progress& progress);

  bool done() const { return trained_.has_value(); }
  void report(double clock_hz, Report& report) const;

 private:
  Node* node_;
  Param<bool> refine_{
      node_,
      "refine",
      std::nullopt,
      "Also learn the centres and widths by gradient descent; by default for context alone",
      {.role = Role::training}};
  Param<int> tolerance_{node_,
                        "tolerance",
                        std::nullopt,
                        "How far an edge may lie from the target's; by default 3 for context and "
                        "for drawn lines, otherwise 0",
                        {.min = 0, .max = 16, .unit = "pixels", .role = Role::training}};
  Param<int64_t> seed_{node_,
                       "seed",
                       0,
                       "Chooses the training sample and the first centres",
                       {.min = 0, .role = Role::training}};

  PixelConverter converter_;
  std::optional<Examples> examples_;
  std::optional<ChipRules> chip_rules_;
  std::optional<Trained> trained_;
};

}  // namespace radial::rbfnn
