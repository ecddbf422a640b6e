// What a cell holds: a number in one of its spellings, a mark for "missing", or something else.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace radial::table {

/// A number with what a logger prints around it: "T=26.7C" has the name "T" and the unit "C".
struct Quantity {
  double value = 0;
  std::string_view name;
  std::string_view unit;
};

std::optional<double> parse_number(std::string_view text, char decimal = '.');
std::optional<Quantity> parse_quantity(std::string_view text, char decimal);

/// A number with thousands separators, which are spaces or the other mark, all in their places.
std::optional<double> parse_grouped(std::string_view text, char decimal);

/// True and yes are 1, false and no are 0, in any letter case.
std::optional<double> parse_flag(std::string_view text);

/// The marks that stand for a missing value: the customary ones and the user's.
class MissingMarks {
 public:
  explicit MissingMarks(const std::vector<std::string>& marks);

  bool has(std::string_view text) const;
  bool has(double value) const;
  /// For labels and categories, where "none" or "-" may well be a class, and so may "NA" unless the
  /// others are numbers.
  bool has_word(std::string_view text, bool among_numbers = false) const;
  bool has_numbers() const { return !numbers_.empty(); }

 private:
  std::vector<std::string> texts_;
  std::vector<double> numbers_;
};

enum class CellKind {
  empty,
  missing,
  number,
  odd,  ///< Meant as a number, but not readable as one: "(1.5)", "1.5-", "$3".
  stamp,
  text
};

/// Takes either decimal mark, since it serves to find out which a table uses.
CellKind kind_of(std::string_view text, const MissingMarks& missing);

}  // namespace radial::table
