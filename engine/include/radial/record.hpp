#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace radial {

/// What a node learned, as a model file stores it: named lists of numbers or of texts.
///
/// Numbers come back exactly (integers up to 2^53). Reading throws Error, naming the entry, where
/// it is absent, of another length or out of range; a node checks whatever else it relies on.
class Record {
 public:
  struct Entry {
    std::string name;
    std::variant<std::vector<double>, std::vector<std::string>> values;
    size_t per_line = 0;  ///< Layout only: 0 for the default.
  };

  template <class T>
  struct Range {
    T min = std::numeric_limits<T>::lowest();
    T max = std::numeric_limits<T>::max();
  };

  void put_number(std::string name, double value) {
    put_numbers(std::move(name), std::vector{value});
  }
  template <class Container>
  void put_numbers(std::string name, const Container& values, size_t per_line = 0) {
    entries_.push_back(
        {std::move(name), std::vector<double>(std::begin(values), std::end(values)), per_line});
  }
  void put_texts(std::string name, std::vector<std::string> texts) {
    entries_.push_back({std::move(name), std::move(texts)});
  }

  bool has(std::string_view name) const;

  template <class T>
  T number(std::string_view name, Range<T> range = {}) const {
    return numbers<T>(name, 1, range).front();
  }
  template <class T>
  std::vector<T> numbers(std::string_view name, std::optional<size_t> count = {},
                         Range<T> range = {}) const {
    const std::vector<double>& values =
        checked(name, count, {double(range.min), double(range.max)}, std::is_integral_v<T>);
    return std::vector<T>(values.begin(), values.end());
  }
  const std::vector<std::string>& texts(std::string_view name,
                                        std::optional<size_t> count = {}) const;

  const std::vector<Entry>& entries() const { return entries_; }

 private:
  const std::vector<double>& checked(std::string_view name, std::optional<size_t> count,
                                     Range<double> range, bool whole) const;

  std::vector<Entry> entries_;
};

}  // namespace radial
