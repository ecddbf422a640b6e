// Reads ahead through all the tables of a run, for the words that some columns hold.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "plugins/ingest/table/columns.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {

struct WordCount {
  std::string column;
  size_t most = 0;  ///< Counting stops past this many different words.

  /// Each with the first label that it was met beside.
  std::map<std::string, std::string, BeforeInAnyCase> words;
  size_t rows = 0;
  bool labels_vary = false;  ///< Some word was met beside two labels.
  bool lacked_by_a_file = false;

  void add(std::string_view word, std::string_view label);
  bool overflowed() const { return words.size() > most; }
  /// Whether words and labels pair off one to one, as a species' name and its number do.
  bool mirrors_label() const;
};

/// Counts in the table that `lines` holds, or in the files of `options.run`. Of a pipe only the
/// start is kept and counted: if it goes on, returns how many rows that was.
std::optional<size_t> take_census(std::vector<WordCount>& counts, const Columns& columns,
                                  const Layout& layout, const Options& options,
                                  const std::shared_ptr<LineReader>& lines);

}  // namespace radial::table
