// The columns of a table, what each is for, and finding one by its name.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "plugins/ingest/table/layout.hpp"

namespace radial::table {

enum class Use {
  channel,
  categories,  ///< A channel for each of its words.
  time,        ///< Any date or time; the row's clock picks among them.
  label,
  group,
  // The rest are left out.
  blank,  ///< Empty as far as was seen.
  text,
  index,
  identifier,
  ignored,
  unwanted,
  second_label,
  label_in_other_words,
  state_of_signal,
  one_word,
  many_words,
  not_utf8,
  not_in_every_file,
};

/// "channel", "left out: identifier".
std::string_view describe(Use use);

struct Column {
  std::string name;
  Use use = Use::channel;
  bool settled = false;             ///< No guess or wish may change its use.
  CellKind kind = CellKind::empty;  ///< What its cells mostly hold.
  std::string key;                  ///< What stands before each number, as in "ax:1.5".
  std::string unit;                 ///< What stands after each number.
  bool flags = false;               ///< Its words are all true or false, yes or no.
  std::vector<std::string> words;   ///< Its categories, in the order of their channels.

  void settle(Use final_use) {
    use = final_use;
    settled = true;
  }
};

struct Columns {
  std::vector<Column> all;
  std::vector<size_t> numbers;     ///< The columns that give the first channels, in their order.
  std::vector<size_t> categories;  ///< Those that give the rest.
  bool named = true;
  bool bound = false;  ///< The channels were picked by the user or a model, and not found.
  std::vector<std::string> warnings;

  std::vector<size_t> used_as(Use use) const;
  std::vector<std::string> channel_names() const;
};

/// Finds columns by the names that they had when it was made, in any letter case.
class ColumnFinder {
 public:
  explicit ColumnFinder(const std::vector<Column>& columns);

  std::optional<size_t> exactly(std::string_view name) const;
  /// Also by the name without its unit, if only one column has it.
  std::optional<size_t> loosely(std::string_view name) const;
  /// Also by number: 1 is the first, -1 the last.
  std::optional<size_t> by_name_or_number(std::string_view name) const;

  const std::vector<std::string>& names() const { return names_; }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, size_t> places_;
};

}  // namespace radial::table
