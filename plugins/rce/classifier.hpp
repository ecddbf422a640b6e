// The software backend: rows of codes in, answers out.
#pragma once

#include <span>
#include <vector>

#include "plugins/rce/bank.hpp"
#include "plugins/rce/model.hpp"
#include "plugins/rce/projector.hpp"

namespace radial::rce {

struct Answers {
  std::vector<Answer> best;    ///< one a row
  std::vector<Ranked> ranked;  ///< `top` a row, in the order of radial_rce_rank()
};

class Classifier {
 public:
  struct Workspace {
    Projector::Workspace projector;
    Bank::Workspace bank;
    std::vector<uint64_t> class_keys;
  };

  explicit Classifier(const Model& model);

  /// `top` may not exceed the number of classes that have a neuron.
  void classify(std::span<const int16_t> rows, size_t top, Answers& answers, Workspace& work) const;

  /// For a single use.
  Answers classify(std::span<const int16_t> rows, size_t top = 0) const;

 private:
  void rank(std::span<const uint8_t> row, std::span<Ranked> ranked, Workspace& work) const;

  size_t bytes_;
  std::vector<Label> labels_;
  size_t classes_;
  Projector projector_;
  Bank bank_;
};

}  // namespace radial::rce
