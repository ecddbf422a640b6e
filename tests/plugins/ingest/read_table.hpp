// Reads a whole table into memory, for tests.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <string>
#include <vector>

#include "plugins/ingest/table/opener.hpp"
#include "tests/support/messages.hpp"

namespace radial::table {

using Texts = std::vector<std::string>;
using Values = std::vector<double>;

/// Stands for NaN in `Whole::values`, so that vectors can be compared.
inline constexpr double kHole = -987654321;

struct Whole {
  Schema schema;
  Tally tally;
  Values values;
  Values times;
  Texts labels;
  Texts groups;
  std::vector<size_t> gaps;  ///< The rows that follow one.
  std::string warnings;

  size_t rows() const { return times.size(); }
};

inline Whole read_input(std::unique_ptr<Input> input, const Options& options = {}) {
  constexpr Patience kPatience{10};
  Opener opener(std::move(input), options);
  std::unique_ptr<Reader> reader;
  while (!reader) reader = opener.open(kPatience);
  Whole whole{reader->schema()};
  Values row(whole.schema.channels.size());
  RowNotes notes;
  for (Outcome outcome; (outcome = reader->next(row, notes, kPatience)) != Outcome::end;) {
    if (outcome == Outcome::later) continue;
    if (notes.gap) whole.gaps.push_back(whole.rows());
    for (const double value : row) whole.values.push_back(std::isnan(value) ? kHole : value);
    whole.times.push_back(std::isnan(notes.time) ? kHole : notes.time);
    whole.labels.emplace_back(notes.label);
    whole.groups.emplace_back(notes.group);
  }
  whole.tally = reader->tally();
  for (const std::string& warning : reader->take_warnings()) whole.warnings += warning + "\n";
  return whole;
}

inline Whole read_text(std::string_view text, const Options& options = {}) {
  return read_input(memory_input("log", text), options);
}

/// Checks that reading fails with a message that has all of `parts`.
inline void check_refused(std::string_view text, const Texts& parts, const Options& options = {}) {
  const std::string message = test::message_of<ReadError>([&] { read_text(text, options); });
  for (const std::string& part : parts) CHECK_HOLDS(message, part);
}

/// `header`, then `line(i)` for each i below `count`.
template <class MakeLine>
std::string lines_of(std::string header, int count, MakeLine line) {
  for (int i = 0; i < count; ++i) header += line(i) + "\n";
  return header;
}

}  // namespace radial::table
