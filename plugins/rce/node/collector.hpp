// Gathers labelled rows from packets, for training or teaching.
#pragma once

#include <radial/step.hpp>
#include <unordered_map>
#include <vector>

#include "plugins/rce/training/examples.hpp"

namespace radial::rce {

class Collector {
 public:
  /// More is a sign that the label is a measurement or a serial number.
  static constexpr size_t kMaxClasses = 4096;

  Collector(const Format& format, uint64_t seed);

  /// Rows without a label or any value are left out. A row with no group belongs to its
  /// recording's.
  void observe(const Codes& rows, const Item& item);

  /// Features and bits.
  std::pair<size_t, int> row_format() const { return {features_, code_bits_}; }
  size_t labelled_rows() const { return sampler_.seen(); }
  size_t blank_rows() const { return blank_rows_; }

  /// Half the columns, or half the values of the sparsest row if that is less.
  uint32_t least_values() const { return (fewest_values_ + 1) / 2; }

  /// Labels count along `classes`, to which the new ones are added in natural order.
  Examples examples(std::vector<Symbol>& classes) const;

 private:
  Label label_of(Symbol name);

  size_t features_;
  int code_bits_;
  bool serial_;
  uint32_t fewest_values_;
  size_t blank_rows_ = 0;
  Sampler sampler_;
  std::vector<Symbol> names_;  ///< in order of arrival
  std::unordered_map<Symbol, Label> labels_;
  std::unordered_map<Symbol, uint32_t> groups_;
};

}  // namespace radial::rce
