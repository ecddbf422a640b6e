// The parameters that steer learning, and the learning itself as the node offers it.
#pragma once

#include <radial/learner.hpp>
#include <string>
#include <vector>

#include "plugins/rce/node/chip_backend.hpp"
#include "plugins/rce/node/state.hpp"
#include "plugins/rce/training/compact.hpp"
#include "plugins/rce/training/paper.hpp"

namespace radial::rce {

struct Outcome {
  State state;
  Validation validation;  ///< after teaching, of the taught rows themselves
  std::vector<std::string> warnings;
};

class Trainer {
 public:
  explicit Trainer(Node* node);

  Method method() const { return *method_; }
  Metric metric() const { return *metric_; }
  uint64_t seed() const { return static_cast<uint64_t>(*seed_); }

  /// Throws UsageError for a parameter that the learner would ignore.
  void check() const;

  /// With a `chip`, the paper's learners do their learning on it.
  Outcome train(const Examples& examples, std::vector<Symbol> classes, ChipBackend* chip,
                const Progress& progress) const;
  Outcome teach(State state, const Examples& examples, ChipBackend* chip,
                const Progress& progress) const;

 private:
  size_t budget(size_t classes) const;
  CompactOptions compact_options(size_t classes) const;
  PaperOptions paper_options(size_t classes) const;
  Lesson run_plan(const State& state, const Plan& plan, const Examples& examples, ChipBackend* chip,
                  const Progress& progress) const;

  Choice<Method> method_;
  Choice<Metric> metric_;
  Param<int> neurons_;
  Param<int> bytes_;
  Param<double> unknown_;
  Param<int64_t> seed_;
  Param<int> radius_;
  Param<int> min_radius_;
  Param<double> alpha_;
  Param<double> beta_;
  Param<int> theta_;
  Param<int> gamma_;
  Param<int> tau_;
  Param<int> passes_;
};

}  // namespace radial::rce
