#pragma once

#include <random>
#include <vector>

namespace radial::test {

/// Uniform from `low` to `high`, both included.
template <class T>
std::vector<T> random_values(auto&& random, size_t count, int low, int high) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(std::uniform_int_distribution(low, high)(random));
  return values;
}

}  // namespace radial::test
