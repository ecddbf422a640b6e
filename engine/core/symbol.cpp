#include "radial/symbol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <unordered_set>

#include "radial/error.hpp"

namespace radial {
namespace {

struct SymbolTable {
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::mutex mutex;
  std::unordered_set<std::string, Hash, std::equal_to<>> texts;
};

bool is_decimal_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Removes the leading run of digits and returns it without its leading zeros.
std::string_view take_digits(std::string_view& text) {
  const size_t length = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string_view digits = text.substr(0, length);
  text.remove_prefix(length);
  return digits.substr(std::min(digits.find_first_not_of('0'), length));
}

}  // namespace

Symbol::Symbol(std::string_view text) {
  if (text.empty()) return;
  static SymbolTable& table = *new SymbolTable;  // never destroyed: symbols outlive main()
  const std::lock_guard lock(table.mutex);
  auto found = table.texts.find(text);
  if (found == table.texts.end()) {
    if (table.texts.size() == kMaxDistinct) {
      throw Error(fmt::format("more than {} different labels and groups", kMaxDistinct));
    }
    found = table.texts.emplace(text).first;
  }
  text_ = &*found;
}

bool natural_less(std::string_view a, std::string_view b) {
  std::string_view left = a;
  std::string_view right = b;
  while (!left.empty() && !right.empty()) {
    if (is_decimal_digit(left[0]) && is_decimal_digit(right[0])) {
      const std::string_view x = take_digits(left);
      const std::string_view y = take_digits(right);
      if (x != y) return std::pair(x.size(), x) < std::pair(y.size(), y);
    } else if (left[0] != right[0]) {
      return left < right;
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.empty() && right.empty() ? a < b : left.empty();  // "01" and "1" are still ordered
}

}  // namespace radial
