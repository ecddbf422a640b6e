#pragma once

#include <utility>

#include "radial/learner.hpp"
#include "radial/node.hpp"

namespace radial {

/// The engine's access to those members of nodes and ports that plugins may only read.
class Wiring {
 public:
  static void place(Node& node, std::string name, uint32_t index, MessageHandler messages,
                    bool pictures) {
    node.name_ = std::move(name);
    node.index_ = index;
    node.messages_ = std::move(messages);
    node.wants_pictures_ = pictures;
  }
  static void set_slot(Port& port, uint32_t slot) { port.slot_ = slot; }

  static void set_format(InputPort& port, const Format& format) { port.format_ = format; }
  static bool take_format_change(OutputPort& port) {
    return std::exchange(port.format_changed_, false);
  }

  static const std::optional<Wish>& wish(const InputPort& port) { return port.wish_; }
  static void set_wish(OutputPort& port, Wish wish) { port.wish_ = std::move(wish); }

  static bool fitted(const Learner& learner) { return learner.fitted_; }
  static bool fitting(const Learner& learner) { return learner.fitting_; }
  static void set_fitted(Learner& learner) { learner.fitted_ = true; }
  static void set_fitting(Learner& learner, bool fitting) { learner.fitting_ = fitting; }
};

}  // namespace radial
