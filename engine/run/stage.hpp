// The plan: a graph's nodes, in order, in stages of like ordering.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/run/carrier.hpp"

namespace radial {

/// Later packets are already under way when one fails. Skipping them wherever steps pass in order
/// makes what comes out the same at every thread count.
class FailureLatch {
 public:
  bool holds() const { return item_failed_ || run_failed_; }
  void apply(Carrier& carrier) const {
    if (holds()) carrier.skip();
    carrier.fatal |= run_failed_;
  }
  void note(const Carrier& carrier) {
    item_failed_ = carrier.step.failed() && !carrier.step.ends_item();
    run_failed_ |= carrier.fatal;
  }

 private:
  bool item_failed_ = false;
  bool run_failed_ = false;
};

class Stage {
 public:
  Stage(Ordering ordering, bool timed) : ordering_(ordering), timed_(timed) {}

  Ordering ordering() const { return ordering_; }
  void add(Vertex& vertex, size_t index);

  /// Takes a step through this stage's nodes. What they throw is kept in the carrier.
  void run(Carrier& carrier);

 private:
  // All that a hop needs, so that it looks nothing up.
  struct Task {
    Node* node;
    Learner* observer;  // set while the node is being fitted
    const bool* negotiated;
    size_t index;
    bool is_source;
    std::vector<uint32_t> required_slots;
  };

  void run_task(const Task& task, Carrier& carrier) const;

  Ordering ordering_;
  bool timed_;
  std::vector<Task> tasks_;
  FailureLatch failures_;
};

std::vector<Stage> plan_stages(Graph& graph, bool timed);

}  // namespace radial
