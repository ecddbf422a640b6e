#pragma once

#include <radial/packet.hpp>
#include <radial/report.hpp>
#include <unordered_map>

namespace radial::output {

/// Counts a classifier's answers against the rows' true labels.
class ClassScore {
 public:
  void add(const Decisions& decisions);

  int64_t labelled() const { return labelled_; }
  void report(Report& report) const;

 private:
  Table confusion() const;

  std::unordered_map<Symbol, std::unordered_map<Symbol, int64_t>> counts_;  // truth, then answer
  int64_t labelled_ = 0;
  int64_t unlabelled_ = 0;
  int64_t right_ = 0;
  int64_t right_and_known_ = 0;
  int64_t unknown_ = 0;
};

}  // namespace radial::output
