#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/jobs/job_file.hpp"

namespace radial {

/// A job's `matrix`: a grid, which maps each axis to its values, or a list of grids.
class Matrix {
 public:
  /// `written` may be null.
  explicit Matrix(const Yaml* written);

  const std::vector<std::string>& axes() const { return axes_; }

  /// If the key is an axis, gives it the values `a,b,c` in each grid that has it.
  bool replace_axis(const Setting& values);

  /// Each grid's combinations, its last axis changing fastest. None if there are more than `most`.
  std::vector<JobFile::Case> cases(const Variables& variables, size_t most) const;

 private:
  std::vector<Setting> values(const Yaml::Entry& axis, const Variables& variables) const;

  std::vector<Yaml> grids_;
  std::vector<std::string> axes_;
  std::map<std::string, Setting> replaced_;
};

}  // namespace radial
