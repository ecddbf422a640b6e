#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace radial {

/// A label or a group: text that is as cheap to copy and compare as a pointer, and stays valid
/// for the life of the process. The empty symbol means "none".
class Symbol {
 public:
  static constexpr size_t kMaxDistinct = 1'000'000;

  Symbol() = default;
  /// Takes a lock and a hash look-up, so readers keep the last symbol that they made.
  explicit Symbol(std::string_view text);

  std::string_view text() const { return text_ ? std::string_view(*text_) : std::string_view(""); }
  bool empty() const { return text_ == nullptr; }

  bool operator==(const Symbol&) const = default;
  /// By text, so that an order never depends on addresses.
  std::strong_ordering operator<=>(const Symbol& other) const { return text() <=> other.text(); }

 private:
  friend struct std::hash<Symbol>;
  const std::string* text_ = nullptr;
};

/// Orders names as people do: "batch2" before "batch10".
bool natural_less(std::string_view a, std::string_view b);

}  // namespace radial

template <>
struct std::hash<radial::Symbol> {
  size_t operator()(radial::Symbol symbol) const noexcept {
    return std::hash<const void*>{}(symbol.text_);
  }
};
