// Cross-validation: how rows are held out, and what the held-out rows showed.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "plugins/rce/training/examples.hpp"

namespace radial::rce {

struct Fold {
  Examples training;
  Examples held_out;  ///< only of classes that `training` has
};

/// Splits the rows `count` ways, each class evenly, and returns the first folds that together hold
/// out `enough_rows`. A group stays whole. Only a class that lies in a single group is split within
/// it: into stretches if the rows are serial, else at random. There is no fold if every class has
/// just one row.
std::vector<Fold> make_folds(const Examples& examples, size_t count, size_t enough_rows,
                             Random& random);

struct Validation {
  size_t rows = 0;
  size_t right = 0;
  size_t right_and_known = 0;
  size_t unknown = 0;
  std::map<std::pair<Label, Label>, size_t> confusions;  ///< {true, answered}, where they differ

  void add(const Model& model, const Examples& held_out);
};

}  // namespace radial::rce
