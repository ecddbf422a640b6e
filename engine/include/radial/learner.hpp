#pragma once

#include <functional>
#include <string_view>

#include "radial/node.hpp"
#include "radial/record.hpp"

namespace radial {

/// Takes the share of the work that is done, 0 to 1, on any thread. It throws when the user
/// interrupts, so call it several times a second.
using Progress = std::function<void(double)>;

/// A node with learned state.
///
/// To run:   load(), prepare(), negotiate(), process()...
/// To train: prepare(), negotiate(), observe()..., fit(), save(), report(). Its outputs go nowhere.
/// To teach: load(), then as for training.
class Learner : public Node {
 public:
  /// Sees the training data once, in order, and keeps a bounded, seeded sample of it.
  virtual void observe(Step& step) = 0;

  /// Learns from what was observed and forgets those rows. If it throws, the state is as before.
  /// It runs inside the run's oneTBB arena.
  virtual void fit(const Progress& progress) = 0;

  virtual void save(Record& record) const = 0;
  virtual void load(const Record& record) = 0;

  /// Whether observe() and fit() can add to what was loaded or fitted before.
  virtual bool teachable() const { return false; }

  /// The text of a model file with one node of this type, used when none is given. Such a node
  /// also takes `model=FILE`, which the engine reads for it.
  virtual std::string_view shipped_model() const { return {}; }

 protected:
  /// Whether load() or fit() has run.
  bool fitted() const { return fitted_; }
  /// Whether observe() is called in place of process().
  bool fitting() const { return fitting_; }
  /// Throws the usual UsageError unless the node is fitted or being fitted.
  void require_fitted() const;

 private:
  friend class Wiring;
  bool fitted_ = false;
  bool fitting_ = false;
};

}  // namespace radial
