// Reads ahead through all the tables of a run, for the words that some columns hold.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "plugins/ingest/table/columns.hpp"
#include "plugins/ingest/table/label_echo.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {

struct WordCount {
  struct Labels {
    std::string first;  ///< That a word was met beside.
    bool vary = false;
  };

  std::string column;
  size_t most = 0;  ///< Counting stops past this many different words.

  std::map<std::string, Labels, BeforeInAnyCase> words;
  size_t rows = 0;               ///< With a word.
  std::optional<Labels> blanks;  ///< Of the rows without, if there are any.
  bool lacked_by_a_file = false;
  std::optional<LabelEcho> echo;  ///< For a column that is named like a label. It sees every row.

  /// An empty word is a blank.
  void add(std::string_view word, std::string_view label);
  bool overflowed() const { return words.size() > most; }

  /// A lone word among blanks is a tick, which has two states.
  size_t states() const { return words.size() + (words.size() == 1 && blanks ? 1 : 0); }
  /// How many labels there are if the state always tells the label, and otherwise 0.
  size_t labels_told() const;
};

struct Census {
  std::map<std::string, WordCount> by_column;
};

/// Counts in the table that `lines` holds, or in the files of `options.run`. Of a pipe only the
/// start is kept and counted: if it goes on, returns how many rows that was.
std::optional<size_t> take_census(std::vector<WordCount>& counts, const Columns& columns,
                                  const Layout& layout, const Options& options,
                                  const std::shared_ptr<LineReader>& lines);

}  // namespace radial::table
