#pragma once

#include <optional>
#include <radial/packet.hpp>
#include <radial/report.hpp>
#include <unordered_map>

namespace radial::output {

/// Counts a classifier's answers against the rows' true labels.
class ClassScore {
 public:
  /// The classes that answers can name, if that is known.
  void expect(const std::vector<Symbol>& classes);
  void add(const Decisions& decisions);

  int64_t labelled() const { return labelled_; }
  int64_t unlabelled() const { return unlabelled_; }
  /// A warning, if some rows have labels that no answer can match.
  std::optional<std::string> strange_labels() const;
  void report(Report& report) const;

 private:
  Symbol class_of(Symbol label) const;
  Table confusion() const;

  std::unordered_map<Symbol, Symbol> classes_;  // by their own names, and by class_key()
  std::unordered_map<Symbol, std::unordered_map<Symbol, int64_t>> counts_;  // truth, then answer
  int64_t labelled_ = 0;
  int64_t unlabelled_ = 0;
  int64_t right_ = 0;
  int64_t right_and_known_ = 0;
  int64_t unknown_ = 0;
};

}  // namespace radial::output
