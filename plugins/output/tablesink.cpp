#include <optional>
#include <radial/plugin.hpp>

#include "plugins/common/ascii.hpp"
#include "plugins/output/row_printer.hpp"
#include "plugins/output/table_file.hpp"

namespace radial::output {
namespace {

class TableSink final : public Node, public FileWriter {
  enum class Syntax { by_name, csv, jsonl };

  Input<Decisions, Reals, Codes> in_{this, "in", "Results, or values to look at or record"};
  Param<Path> location_{this, "location", "-",
                        "The file, or - for standard output; with {stem} or {name}, one an item"};
  Choice<Syntax> syntax_{
      this,
      "format",
      {{"auto", Syntax::by_name}, {"csv", Syntax::csv}, {"jsonl", Syntax::jsonl}},
      "By default JSON Lines for .jsonl, .ndjson and .json, and otherwise CSV"};

  std::optional<TableFile> file_;
  std::optional<RowPrinter> printer_;
  bool negotiated_ = false;
  std::optional<Item> sound_item_;  // The last one of this table that did not fail.

  Path file_for(const Item& item) const override { return output_path(*location_, item); }
  bool merges_items() const override { return !names_each_item(*location_); }

  void prepare() override {
    const std::string extension = location_->extension();
    for (const std::string_view other :
         {".xlsx", ".xls", ".ods", ".tsv", ".parquet", ".gz", ".zip"}) {
      if (extension != other || *syntax_ != Syntax::by_name) continue;
      throw UsageError(
          "location: expected a file for CSV or JSON Lines, such as .csv or .jsonl, found " +
          extension + "; format= writes one under any name");
    }
  }

  void negotiate() override {
    if (printer_ && !printer_->suits(in_.format())) {
      throw InputError(
          "these rows have other columns than those already written; put {name} in "
          "location for a table an item");
    }
    negotiated_ = true;
  }

  void process(Step& step) override {
    if (const auto* decisions = step.find<Decisions>(in_)) write(step.item(), *decisions);
    if (const auto* reals = step.find<Reals>(in_)) write(step.item(), *reals);
    if (const auto* codes = step.find<Codes>(in_)) write(step.item(), *codes);
  }

  template <class Rows>
  void write(const Item& item, const Rows& rows) {
    if (rows.rows() == 0) return;
    if (!file_) begin_table(item, rows);
    printer_->print(item, rows);
    file_->write(printer_->take());
  }

  void begin_table(const Item& item, const Origins& rows) {
    const Path path = file_for(item);

    const bool json = *syntax_ == Syntax::by_name ? ascii::is_one_of(path.extension().native(),
                                                                     {".jsonl", ".ndjson", ".json"})
                                                  : *syntax_ == Syntax::jsonl;
    const Format& format = in_.format();
    const bool grouped = rows.rows() > 0 && !rows.marks.front().group.empty();
    printer_.emplace(json ? TableSyntax::jsonl : TableSyntax::csv, format,
                     RowPrinter::Extras{.file = !item.path.empty(),
                                        .time = format.timed,
                                        .area = !rows.areas.empty(),
                                        .label = format.labelled,
                                        .group = grouped && format.kind != Kind::decisions});
    file_.emplace(path, !is_regular_file(item.path));
    file_->write(printer_->take());
  }

  void flush(Step& step) override {
    if (!step.failed()) sound_item_ = step.item();
    if (!merges_items()) end_table();
  }

  void finish() override { end_table(); }

  // A table with no rows still gets its header. What only failed items left replaces no file.
  void end_table() {
    if (sound_item_ && negotiated_) {
      if (!file_) begin_table(*sound_item_, {});
      file_->commit();
    }
    file_.reset();
    printer_.reset();
    sound_item_.reset();
  }
};

}  // namespace

RADIAL_NODE(TableSink, "tablesink", "Writes results or values as CSV or JSON Lines");

}  // namespace radial::output
