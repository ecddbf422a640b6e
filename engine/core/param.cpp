#include "radial/param.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <concepts>

#include "engine/core/text.hpp"

namespace radial {
namespace {

std::optional<double> number_within(std::string_view text, const Traits& traits) {
  const std::optional<double> number = parse_number(trim(text));
  return number && *number >= traits.min && *number <= traits.max ? number : std::nullopt;
}

std::string describe_range(const Traits& traits) {
  const bool low = std::isfinite(traits.min);
  const bool high = std::isfinite(traits.max);
  if (low && high) return fmt::format(" from {} to {}", traits.min, traits.max);
  if (low) return fmt::format(" of at least {}", traits.min);
  return high ? fmt::format(" of at most {}", traits.max) : "";
}

// How each type of value is read, written and described.
template <class T>
struct Syntax;

template <>
struct Syntax<bool> {
  static std::optional<bool> read(std::string_view text, const Traits& /*traits*/) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
    if (word == "false" || word == "no" || word == "off" || word == "0") return false;
    return std::nullopt;
  }
  static std::string write(bool value) { return value ? "true" : "false"; }
  static std::string expected(const Traits& /*traits*/) { return "true or false"; }
};

template <std::signed_integral T>
struct Syntax<T> {
  static std::optional<T> read(std::string_view text, const Traits& traits) {
    constexpr double kLargest = std::min(double(std::numeric_limits<T>::max()), 0x1p53);
    const std::optional<double> number = number_within(text, traits);
    if (!number || *number != std::trunc(*number) || std::abs(*number) > kLargest)
      return std::nullopt;
    return T(*number);
  }
  static std::string write(T value) { return fmt::format("{}", value); }
  static std::string expected(const Traits& traits) {
    return "a whole number" + describe_range(traits);
  }
};

template <>
struct Syntax<double> {
  static constexpr auto read = number_within;
  static std::string write(double value) { return fmt::format("{}", value); }
  static std::string expected(const Traits& traits) { return "a number" + describe_range(traits); }
};

template <>
struct Syntax<std::string> {
  static std::optional<std::string> read(std::string_view text, const Traits& /*traits*/) {
    return std::string(text);
  }
  static std::string write(const std::string& value) { return value; }
  static std::string expected(const Traits& /*traits*/) { return "text"; }
};

template <>
struct Syntax<Path> {
  // The shell leaves the `~` of `location='~/photos/*.jpg'` alone.
  static std::optional<Path> read(std::string_view text, const Traits& /*traits*/) {
    if (text.empty()) return std::nullopt;
    const char* home = std::getenv("HOME");
    return home != nullptr && text.starts_with("~/") ? Path(home) / text.substr(2) : Path(text);
  }
  static std::string write(const Path& value) { return value.string(); }
  static std::string expected(const Traits& /*traits*/) { return "a path"; }
};

template <>
struct Syntax<Names> {
  static std::optional<Names> read(std::string_view text, const Traits& /*traits*/) {
    return split_list(text);
  }
  static constexpr auto write = join_list;
  static std::string expected(const Traits& /*traits*/) { return "names, with commas between"; }
};

template <>
struct Syntax<Numbers> {
  static std::optional<Numbers> read(std::string_view text, const Traits& traits) {
    Numbers numbers;
    for (const std::string& part : split_list(text)) {
      const std::optional<double> number = number_within(part, traits);
      if (!number) return std::nullopt;
      numbers.push_back(*number);
    }
    return numbers;
  }
  static std::string write(const Numbers& numbers) {
    Names parts;
    for (const double number : numbers) parts.push_back(Syntax<double>::write(number));
    return join(parts, ",");
  }
  static std::string expected(const Traits& traits) {
    return "numbers" + describe_range(traits) + ", with commas between";
  }
};

}  // namespace

template <class T>
bool Param<T>::parse(std::string_view text, [[maybe_unused]] const Path& folder) {
  std::optional<T> value = Syntax<T>::read(text, traits);
  if (!value) return false;
  if constexpr (std::same_as<T, Path>) {
    if (text != "-") value = folder / *value;
  }
  set(std::move(*value));
  return true;
}

template <class T>
std::optional<std::string> Param<T>::text() const {
  return value_ ? std::optional(Syntax<T>::write(*value_)) : std::nullopt;
}

template <class T>
std::string Param<T>::expected() const {
  return Syntax<T>::expected(traits);
}

template class Param<bool>;
template class Param<int>;
template class Param<int64_t>;
template class Param<double>;
template class Param<std::string>;
template class Param<Path>;
template class Param<Names>;
template class Param<Numbers>;

bool detail::WordParameter::parse(std::string_view text, const Path& /*folder*/) {
  std::vector<int> chosen;
  for (const std::string& word : split_list(lower_case(text))) {
    const auto found = std::ranges::find(words_, word);
    if (found == words_.end()) return false;
    const int meaning = meanings_[size_t(found - words_.begin())];
    if (std::ranges::find(chosen, meaning) == chosen.end()) chosen.push_back(meaning);
  }
  if (several_ ? chosen.empty() : chosen.size() != 1) return false;
  chosen_ = std::move(chosen);
  given_ = true;
  return true;
}

std::optional<std::string> detail::WordParameter::text() const {
  if (chosen_.empty()) return std::nullopt;
  std::vector<std::string_view> chosen_words;
  for (const int meaning : chosen_) {
    chosen_words.push_back(
        words_.at(size_t(std::ranges::find(meanings_, meaning) - meanings_.begin())));
  }
  return join(chosen_words, ",");
}

std::string detail::WordParameter::expected() const {
  return (several_ ? "any of " : "one of ") + join(words_);
}

BackendChoice::BackendChoice(Node* node)
    : Choice(node, "backend", {{"software", Backend::software}, {"hardware", Backend::hardware}},
             "Compute at full speed, or clock by clock on the hardware model",
             {.role = Role::runtime}) {}

}  // namespace radial
