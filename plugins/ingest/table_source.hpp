// What tablesrc and serialsrc share: the parameters of the parser, and turning rows into packets.
#pragma once

#include <memory>
#include <radial/source.hpp>
#include <radial/step.hpp>
#include <string>
#include <unordered_map>
#include <vector>

#include "plugins/ingest/leak_watch.hpp"
#include "plugins/ingest/table/opener.hpp"

namespace radial::ingest {

/// Makes symbols without the engine's lock, and without hashing while a label repeats.
class SymbolCache {
 public:
  /// Throws InputError if the text is not UTF-8.
  Symbol operator()(std::string_view text) {
    if (text.empty()) return {};
    return text == last_.text() ? last_ : look_up(text);
  }

 private:
  Symbol look_up(std::string_view text);

  Symbol last_;
  std::unordered_map<std::string_view, Symbol> known_;
};

class TableSource : public Source {
 public:
  void prepare() override;
  void open(const Item& item) final;
  bool read(Step& step) final;
  void finish() final;
  void report(Report& report) const override;

 protected:
  /// Opens the item's bytes, and adds to the options what only the derived node knows.
  virtual std::unique_ptr<table::Input> connect(const Item& item, table::Options& options) = 0;

  /// The channels that the first sound one of `items` settles for all. None if a model does that.
  Names channels_found_in(std::span<const Item> items);

  /// The label of all the item's rows, if they share one.
  virtual Symbol label_of(const Item& item, const table::Schema& /*schema*/) const {
    return item.label;
  }

  Param<std::string> label_{
      this, "label", std::nullopt,
      "The column of labels, by name or number (1 is the first, -1 the last); "
      "by default one named label, class or target"};
  Param<std::string> group_{this, "group", std::nullopt,
                            "The column that groups rows for validation, such as the user"};

 private:
  table::Options options() const;
  std::unique_ptr<table::Opener> opener_for(const Item& item);
  bool start_reading(const Item& item);
  void check_channels(const table::Schema& schema);
  bool fill(Reals& rows);
  void write_mark(const table::RowNotes& notes, Mark& mark);
  void count_rows(const Reals& rows);
  void end_item();

  Output<Reals> out_{this, "out",
                     "A row for each line, a channel for each column of numbers and each category"};
  Param<Names> columns_{this, "columns", std::nullopt,
                        "The channels to pick from the header; or a name for every column, with - "
                        "for one to skip"};
  Param<Names> categories_{this, "categories", std::nullopt,
                           "Columns that get a channel for each value, such as codes; those of a "
                           "few words need no naming"};
  Param<Names> ignore_{this, "ignore", std::nullopt, "Columns to leave out"};
  Param<std::string> time_{this, "time", std::nullopt,
                           "The column of times, or `none`; found by default"};
  Choice<int> time_unit_{this,
                         "time-unit",
                         {{"auto", 1}, {"s", 0}, {"ms", -3}, {"us", -6}, {"ns", -9}},
                         "The unit of a time column of plain numbers"};
  Param<double> rate_{this,
                      "rate",
                      std::nullopt,
                      "The sample rate; by default measured from the times",
                      {.min = 1e-9, .max = 1e12, .unit = "Hz"}};
  Param<Numbers> scale_{this, "scale", std::nullopt,
                        "Multiplies the values: one factor, or one for each column of numbers"};
  Param<Names> missing_{this, "missing", std::nullopt,
                        "More marks for a missing value, beside an empty cell, ?, NaN and NA"};
  Choice<char> delimiter_{this,
                          "delimiter",
                          {{"auto", 0},
                           {"comma", ','},
                           {"semicolon", ';'},
                           {"tab", '\t'},
                           {"space", ' '},
                           {"bar", '|'}},
                          "What separates the columns"};
  Choice<char> decimal_{this,
                        "decimal",
                        {{"auto", 0}, {"point", '.'}, {"comma", ','}},
                        "The decimal mark; once it is given, the other may separate thousands"};
  Param<bool> header_{this, "header", std::nullopt,
                      "Whether the first line names the columns; found by default"};
  Param<int> skip_{this, "skip", 0, "Lines to pass over at the start", {.min = 0}};
  Param<std::string> encoding_{this, "encoding", std::nullopt,
                               "As iconv names it; by default UTF-8, or by the byte-order mark"};
  Param<int64_t> limit_{
      this, "limit", std::nullopt, "Ends each item after this many rows", {.min = 1}};

  std::unique_ptr<table::Opener> opener_;
  std::unique_ptr<table::Reader> reader_;
  std::string input_name_;
  Mark item_mark_;  // The next row's index, and the item's label and group.
  std::vector<double> scales_;
  SymbolCache labels_;
  SymbolCache groups_;

  std::optional<table::Schema> first_schema_;
  std::string first_name_;
  table::Tally tally_;  // Of the items that have ended.
  LeakWatch leaks_;
  int64_t rows_ = 0;
  std::unordered_map<Symbol, int64_t> label_counts_;
};

}  // namespace radial::ingest
