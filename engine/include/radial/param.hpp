// Parameters: members that declare themselves, once, for parsing, checks, help and models.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace radial {

class Node;

using Path = std::filesystem::path;      ///< Relative to the YAML file that gives it. "-" stays.
using Names = std::vector<std::string>;  ///< `a,b,c`; `\,` is a comma within a name.
using Numbers = std::vector<double>;     ///< `-2,2`

/// What a parameter is to a model.
enum class Role : uint8_t {
  frozen,      ///< Stored, and fixed from then on: what was learned depends on it.
  adjustable,  ///< Stored, and the model's user may change it.
  training,    ///< Steers learning only. Stored if it was given, and `radial teach` may change it.
  runtime,     ///< Never stored, and changes no result: lanes, clock rates, traces.
};

struct Traits {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  std::string_view unit;
  Role role = Role::frozen;
  bool required = false;
};

class Parameter {
 public:
  virtual ~Parameter() = default;
  Parameter(const Parameter&) = delete;
  Parameter& operator=(const Parameter&) = delete;

  const std::string_view name;
  const std::string_view help;
  const Traits traits;

  /// Whether a description, a model or set() gave the value.
  bool given() const { return given_; }

  /// Returns false, and keeps the old value, unless `text` is what expected() describes.
  virtual bool parse(std::string_view text, const Path& folder) = 0;
  /// The value as parse() reads it, if there is one.
  virtual std::optional<std::string> text() const = 0;
  virtual std::string expected() const = 0;
  virtual std::vector<std::string_view> words() const { return {}; }

 protected:
  Parameter(Node* node, std::string_view param_name, std::string_view param_help,
            const Traits& param_traits);
  bool given_ = false;
};

/// A bool, int, int64_t, double, std::string, Path, Names or Numbers. With std::nullopt for a
/// default it may stay empty, and `help` says what happens then.
///
///     Param<int> size_{this, "size", 128, "Samples a window", {.min = 1, .max = 65536}};
template <class T>
class Param final : public Parameter {
 public:
  Param(Node* node, std::string_view param_name, std::optional<T> fallback,
        std::string_view param_help, const Traits& param_traits = {})
      : Parameter(node, param_name, param_help, param_traits), value_(std::move(fallback)) {}

  const T& operator*() const { return *value_; }
  const T* operator->() const { return &*value_; }
  const std::optional<T>& optional() const { return value_; }

  /// For a learner that chooses the value while it fits.
  void set(T value) {
    value_ = std::move(value);
    given_ = true;
  }

  bool parse(std::string_view text, const Path& folder) override;
  std::optional<std::string> text() const override;
  std::string expected() const override;

 private:
  std::optional<T> value_;
};

namespace detail {

/// What Choice and Choices share: words that stand for numbers.
class WordParameter : public Parameter {
 public:
  bool parse(std::string_view text, const Path& folder) override;
  std::optional<std::string> text() const override;
  std::string expected() const override;
  std::vector<std::string_view> words() const override { return words_; }

 protected:
  template <class E>
  WordParameter(Node* node, std::string_view param_name,
                std::initializer_list<std::pair<std::string_view, E>> options, bool several,
                std::string_view param_help, const Traits& param_traits)
      : Parameter(node, param_name, param_help, param_traits), several_(several) {
    for (const auto& [word, meaning] : options) {
      words_.push_back(word);
      meanings_.push_back(static_cast<int>(meaning));
    }
  }

  std::vector<int> chosen_;

 private:
  std::vector<std::string_view> words_;
  std::vector<int> meanings_;
  bool several_;
};

}  // namespace detail

/// One of several words, as an enumeration. The first is the default.
///
///     Choice<Metric> metric_{this, "metric", {{"l2", Metric::l2}, {"l1", Metric::l1}}, "..."};
template <class E>
class Choice : public detail::WordParameter {
 public:
  Choice(Node* node, std::string_view param_name,
         std::initializer_list<std::pair<std::string_view, E>> options, std::string_view param_help,
         const Traits& param_traits = {})
      : WordParameter(node, param_name, options, false, param_help, param_traits) {
    chosen_ = {static_cast<int>(options.begin()->second)};
  }

  E operator*() const { return static_cast<E>(chosen_.front()); }
  void set(E value) {
    chosen_ = {static_cast<int>(value)};
    given_ = true;
  }
};

/// Any of several words, as `a,b`. None is the default.
template <class E>
class Choices final : public detail::WordParameter {
 public:
  Choices(Node* node, std::string_view param_name,
          std::initializer_list<std::pair<std::string_view, E>> options,
          std::string_view param_help, const Traits& param_traits = {})
      : WordParameter(node, param_name, options, true, param_help, param_traits) {}

  std::vector<E> operator*() const {
    std::vector<E> values;
    for (const int value : chosen_) values.push_back(static_cast<E>(value));
    return values;
  }
  void set(const std::vector<E>& values) {
    chosen_.clear();
    for (const E value : values) chosen_.push_back(static_cast<int>(value));
    given_ = true;
  }
};

enum class Backend : uint8_t { software, hardware };
std::string_view to_string(Backend backend);

/// The `backend` parameter. Declaring it says that the node has both backends.
class BackendChoice final : public Choice<Backend> {
 public:
  explicit BackendChoice(Node* node);
  bool hardware() const { return **this == Backend::hardware; }
};

}  // namespace radial
