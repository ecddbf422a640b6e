#include "engine/jobs/matrix.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"

namespace radial {

Matrix::Matrix(const Yaml* written) {
  constexpr size_t kMostAxes = 100;
  if (written == nullptr) return;
  grids_ = written->is_list() ? written->list("matrix") : std::vector{*written};
  for (const Yaml& grid : grids_) {
    for (const Yaml::Entry& axis : grid.map("matrix")) {
      if (std::ranges::count(axes_, axis.key) == 0) axes_.push_back(axis.key);
      if (axes_.size() > kMostAxes)
        reject(axis.place, fmt::format("more than the limit of {} keys in a matrix", kMostAxes));
    }
  }
  if (axes_.empty()) reject(written->place(), "matrix: expected at least one KEY: [VALUES]");
}

bool Matrix::replace_axis(const Setting& values) {
  if (std::ranges::count(axes_, values.key) == 0) return false;
  replaced_.insert_or_assign(values.key, values);
  return true;
}

std::vector<Setting> Matrix::values(const Yaml::Entry& axis, const Variables& variables) const {
  std::vector<Setting> values;
  Place place = axis.place;
  if (const auto replaced = replaced_.find(axis.key); replaced != replaced_.end()) {
    place = replaced->second.place;
    for (std::string& value : split_list(replaced->second.value))
      values.push_back({axis.key, std::move(value), place});
  } else if (axis.value.is_list()) {
    for (const Yaml& value : axis.value.list(axis.key))
      values.push_back(variables.setting({axis.key, value.place(), value}));
  } else {
    values.push_back(variables.setting(axis));
  }
  if (values.empty()) reject(place, fmt::format("{}: expected at least one value", axis.key));
  return values;
}

std::vector<JobFile::Case> Matrix::cases(const Variables& variables, size_t most) const {
  std::vector<JobFile::Case> all(grids_.empty() && most > 0 ? 1 : 0);
  for (const Yaml& grid : grids_) {
    std::vector<JobFile::Case> partial(1);
    for (const Yaml::Entry& axis : grid.map("matrix")) {
      const std::vector<Setting> choices = values(axis, variables);
      if (all.size() + partial.size() * choices.size() > most) return {};
      std::vector<JobFile::Case> longer;
      for (const JobFile::Case& start : partial) {
        for (const Setting& choice : choices) longer.emplace_back(start).push_back(choice);
      }
      partial = std::move(longer);
    }
    all.insert(all.end(), partial.begin(), partial.end());
  }
  if (all.size() > most) return {};
  return all;
}

}  // namespace radial
