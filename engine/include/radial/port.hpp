#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "radial/format.hpp"
#include "radial/packet.hpp"

namespace radial {

class Node;

/// A set of packet kinds, one bit each.
using Kinds = uint8_t;
constexpr Kinds bit(Kind kind) { return Kinds(1U << unsigned(kind)); }

namespace detail {
template <class T, size_t Index = 0>
constexpr Kinds kinds_of() {
  if constexpr (std::is_same_v<T, Packet>) {
    return (1U << std::variant_size_v<Packet>)-1;
  } else if constexpr (std::is_same_v<T, std::variant_alternative_t<Index, Packet>>) {
    return bit(Kind{Index});
  } else {
    return kinds_of<T, Index + 1>();
  }
}
}  // namespace detail

class Port {
 public:
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;

  const std::string_view name;
  const std::string_view help;
  const Kinds kinds;

  /// Where a step keeps this port's packet. Slot 0 is always empty.
  uint32_t slot() const { return slot_; }

 protected:
  Port(std::string_view port_name, std::string_view port_help, Kinds port_kinds)
      : name(port_name), help(port_help), kinds(port_kinds) {}
  ~Port() = default;

 private:
  friend class Wiring;
  uint32_t slot_ = 0;
};

class OutputPort : public Port {
 public:
  /// Call it from negotiate(); a source calls it before the first packet that it holds for.
  void set_format(Format format);
  const Format& format() const { return *format_; }
  bool has_format() const { return format_.has_value(); }

  /// What its consumers wished for in their prepare(), which runs before this node's.
  const Wish& wish() const { return wish_; }

 protected:
  OutputPort(Node* node, std::string_view port_name, std::string_view port_help, Kinds port_kinds);

 private:
  friend class Wiring;
  std::optional<Format> format_;
  bool format_changed_ = false;
  Wish wish_;
};

enum class Need : uint8_t {
  required,  ///< It must be linked, and process() waits for a packet on it.
  optional,
  teacher,  ///< Optional, and what feeds it is left out of a saved model.
};

class InputPort : public Port {
 public:
  const Need need;

  bool linked() const { return slot() != 0; }
  /// Valid from negotiate() on, if linked.
  const Format& format() const { return format_; }

  /// Call it from prepare().
  void wish_for(Wish wish) { wish_ = std::move(wish); }

 protected:
  InputPort(Node* node, std::string_view port_name, std::string_view port_help, Kinds port_kinds,
            Need port_need);

 private:
  friend class Wiring;
  Format format_;  // a copy: a source may move on to its next format while this one is in use
  std::optional<Wish> wish_;
};

/// An input that takes any of `Types`; `Input<Packet>` takes every kind. A node's first input is
/// its data port, which a plain `!` links.
template <class... Types>
class Input : public InputPort {
 public:
  Input(Node* node, std::string_view port_name, std::string_view port_help,
        Need port_need = Need::required)
      : InputPort(node, port_name, port_help, (detail::kinds_of<Types>() | ...), port_need) {}
};

/// An output that gives one of `Types`; `Output<Packet>` gives whatever the data port gets.
template <class... Types>
class Output : public OutputPort {
 public:
  Output(Node* node, std::string_view port_name, std::string_view port_help)
      : OutputPort(node, port_name, port_help, (detail::kinds_of<Types>() | ...)) {}
};

}  // namespace radial
