#pragma once

#include <algorithm>
#include <exception>
#include <optional>
#include <vector>

#include "radial/step.hpp"

namespace radial {

/// A step, as the engine sees it: what one worker takes through the plan.
class Carrier {
 public:
  Carrier(uint32_t slots, size_t nodes, uint32_t frame_slot) : seconds(nodes), read_at_(nodes) {
    step.packets_.resize(slots);
    step.stores_.resize(slots);
    step.scratch_.resize(nodes);
    step.frame_slot_ = frame_slot;
  }

  void begin(const Item& item, int64_t number) {
    std::ranges::fill(step.packets_, nullptr);
    step.item_ = &item;
    step.number_ = number;
    step.time = {};
    step.ends_item_ = false;
    step.failed_ = false;
    fatal = false;
    error = nullptr;
    ++steps_;
  }

  /// Whether a source's read() ran in this step, so that it has something to decode.
  void mark_read(size_t source) { read_at_[source] = steps_; }
  bool was_read(size_t source) const { return read_at_[source] == steps_; }

  void end_item() { step.ends_item_ = true; }

  /// Nothing processes this step from here on.
  void skip() { step.failed_ = true; }

  /// An InputError fails the item; anything else is fatal.
  void fail(std::exception_ptr cause);

  const Packet* packet(uint32_t slot) const { return step.packets_[slot]; }

  Step step;
  std::exception_ptr error;  ///< The first that this step met.
  bool fatal = false;
  std::optional<double> item_share;  ///< How much of its item the source had read.
  std::vector<double> seconds;       ///< By node, over all of this carrier's steps.

 private:
  uint64_t steps_ = 0;
  std::vector<uint64_t> read_at_;
};

inline void Carrier::fail(std::exception_ptr cause) {
  skip();
  if (fatal) return;
  try {
    std::rethrow_exception(cause);
  } catch (const InputError&) {
    if (error) return;
  } catch (...) {
    fatal = true;
  }
  error = std::move(cause);
}

}  // namespace radial
