// Whether a column that is named like a label is the label again, or a feature.
#pragma once

#include <limits>
#include <map>
#include <string>
#include <string_view>

namespace radial::table {

class LabelEcho {
 public:
  void add(std::string_view value, std::string_view label);

  /// True if the column is a code for the labels, joins or subdivides them, is the number that they
  /// were cut from, or mostly agrees with them. Also true while too few rows show otherwise.
  bool repeats_label() const;

 private:
  struct Values {
    std::string first;
    double least = std::numeric_limits<double>::infinity();
    double greatest = -std::numeric_limits<double>::infinity();
  };

  bool ranges_lie_apart() const;

  std::map<std::string, Values, std::less<>> values_of_label_;
  std::map<std::string, std::string, std::less<>> label_of_value_;
  bool values_vary_ = false;  // Within a label.
  bool labels_vary_ = false;  // Within a value.
  size_t rows_ = 0;
  size_t rows_alike_ = 0;
};

}  // namespace radial::table
