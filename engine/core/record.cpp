#include "radial/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "radial/error.hpp"

namespace radial {
namespace {

template <class T>
const std::vector<T>& entry_values(const std::vector<Record::Entry>& entries, std::string_view name,
                                   std::optional<size_t> count, std::string_view what) {
  const auto entry = std::ranges::find(entries, name, &Record::Entry::name);
  const auto* values =
      entry == entries.end() ? nullptr : std::get_if<std::vector<T>>(&entry->values);
  if (values == nullptr) throw Error(fmt::format("the model lacks the {} '{}'", what, name));
  if (count && values->size() != *count) {
    throw Error(fmt::format("the model's '{}': expected {} {}, found {}", name, *count, what,
                            values->size()));
  }
  return *values;
}

}  // namespace

bool Record::has(std::string_view name) const {
  return std::ranges::find(entries_, name, &Entry::name) != entries_.end();
}

const std::vector<std::string>& Record::texts(std::string_view name,
                                              std::optional<size_t> count) const {
  return entry_values<std::string>(entries_, name, count, "texts");
}

const std::vector<double>& Record::checked(std::string_view name, std::optional<size_t> count,
                                           Range<double> range, bool whole) const {
  const std::vector<double>& values = entry_values<double>(entries_, name, count, "numbers");
  if (whole) range = {std::max(range.min, -0x1p53), std::min(range.max, 0x1p53)};
  for (const double value : values) {
    if (value >= range.min && value <= range.max && (!whole || value == std::trunc(value)))
      continue;
    throw Error(fmt::format("the model's '{}': expected {}numbers from {} to {}, found {}", name,
                            whole ? "whole " : "", range.min, range.max, value));
  }
  return values;
}

}  // namespace radial
