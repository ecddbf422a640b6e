#pragma once

#include <memory>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/run/feeder.hpp"
#include "engine/run/stage.hpp"

namespace radial {

enum class BadItem : uint8_t { is_reported, is_fatal };

/// A program that takes a run's results, and changes its graph between packets.
class Supervisor {
 public:
  virtual ~Supervisor() = default;

  /// Asked before every step.
  virtual bool wants_pause() const = 0;
  /// No packet is under way: a pause was wanted, or a format changed.
  virtual void on_pause() = 0;
  /// A step went through without failing. Steps come in order.
  virtual void on_step(const Carrier& carrier) = 0;
};

/// Takes steps from the feeder through the stages, on one worker or several.
class Runner {
 public:
  /// Lists the sources' items. Both arguments outlive the runner.
  Runner(Graph& graph, const Options& options, BadItem bad_item = BadItem::is_reported);

  Feeder& feeder() { return feeder_; }

  /// Runs every step that is left, then finish().
  void run();

  /// Runs one step on this thread. Returns false when there is none.
  bool step();

  /// Lets the nodes commit their files, unless every item failed.
  void finish();

  void supervise(Supervisor& supervisor) { supervisor_ = &supervisor; }

  /// Between steps: lets the supervisor change the graph, and plans it anew.
  void catch_up();

  /// After step() threw: ends the only item as failed, so that stepping can go on with its repeat.
  void recover();

  RunReport report();

 private:
  void replan();
  Carrier& carrier(size_t index);
  bool needs_negotiation();
  void negotiate(Carrier& carrier);
  void carry(Carrier& carrier);
  void run_in_parallel(size_t workers);
  void retire(Carrier& carrier);
  void report_failure(Carrier& carrier);

  Graph& graph_;
  const Options& options_;
  BadItem bad_item_;
  Supervisor* supervisor_ = nullptr;
  Feeder feeder_;
  std::vector<Stage> stages_;
  std::vector<std::unique_ptr<Carrier>> carriers_;
  bool negotiated_ = false;

  // Touched only as steps retire, which they do in order.
  FailureLatch latch_;
  std::exception_ptr fatal_;
  std::vector<ItemFailure> failures_;
  int64_t rows_ = 0;
  double seconds_ = 0;
};

/// The workers that the options ask for.
int worker_count(const Options& options);

}  // namespace radial
