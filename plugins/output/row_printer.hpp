// Lays out the engine's rows as a table: where each came from, then what it holds.
#pragma once

#include <array>
#include <radial/format.hpp>
#include <radial/item.hpp>
#include <string>
#include <unordered_map>

#include "plugins/output/table_writer.hpp"

namespace radial::output {

class RowPrinter {
 public:
  /// Which of the optional columns a table has. They are fixed by its first rows.
  struct Extras {
    bool file = false;
    bool time = false;
    bool area = false;
    bool label = false;
    bool group = false;
  };

  /// Starts with the header.
  RowPrinter(TableSyntax syntax, const Format& format, const Extras& extras);

  /// Whether rows of this format belong under the same header.
  bool suits(const Format& format) const;

  void print(const Item& item, const Decisions& rows);
  void print(const Item& item, const Reals& rows);
  void print(const Item& item, const Codes& rows);

  std::string_view take() { return writer_.take(); }

 private:
  template <class PrintValues>
  void print_rows(const Item& item, const Origins& rows, PrintValues print_values);
  void print_symbol(Symbol symbol);

  Extras extras_;
  TableWriter writer_;
  std::array<std::string, 3> statuses_;
  std::unordered_map<Symbol, std::string> spellings_;
};

}  // namespace radial::output
