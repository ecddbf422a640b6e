#pragma once

#include <optional>
#include <vector>

#include "radial/learner.hpp"

namespace radial {

/// What is left of `model` once its nodes are expanded behind it: the gate that hands them the
/// channels they were trained on, by name and in the same order. Training puts one behind each
/// source, where it learns those channels from the first item.
class ModelNode : public Learner {
 public:
  static constexpr const char* kType = "model";

  void prepare() override;
  void negotiate() override;
  Ordering ordering() const override { return Ordering::any; }
  void process(Step& step) override;

  void observe(Step& /*step*/) override {}
  void fit(const Progress& /*progress*/) override {}
  void save(Record& record) const override;
  void load(const Record& record) override;
  void report(Report& report) const override;

  Param<Path> location{this, "location", std::nullopt, "The file that `radial train` wrote"};

 private:
  std::vector<size_t> bind(const Format& found) const;

  Input<Packet> in_{this, "in", "What the model was trained on"};
  Output<Packet> out_{this, "out", "The model's results"};

  std::optional<Format> expected_;
  std::vector<size_t> columns_;  // the input column of each channel; empty if they are the same
};

}  // namespace radial
