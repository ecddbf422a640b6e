#include "plugins/ingest/table/column_uses.hpp"

#include <fmt/core.h>

#include <tuple>

#include "plugins/ingest/table/binding.hpp"
#include "plugins/ingest/table/column_hints.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

class Assigner {
 public:
  Assigner(const Layout& layout, const Options& options, const Input& input)
      : layout_(layout), options_(options), input_(input) {}

  Columns assign() && {
    for (size_t i = 0; i < layout_.width; ++i) all_.push_back(profile(layout_, i));
    const bool picking = picks_from_header();
    if (!picking && !options_.columns.empty()) rename();
    columns_.named = std::ranges::any_of(all_, [](auto& c) { return !c.name.empty(); });
    for (size_t i = 0; i < layout_.width; ++i) {
      if (!all_[i].settled) all_[i].use = guess(i);
    }
    complete_names();
    obey_options();
    bind_channels(columns_, picking, layout_, options_, input_);
    return std::move(columns_);
  }

 private:
  [[noreturn]] void fail(std::string_view message) const {
    input_.fail(layout_.header_line, message);
  }

  bool is_wanted(const Column& column) const {
    return std::ranges::any_of(options_.wanted, [&](std::string_view channel) {
      return same_word(channel.substr(0, channel.find(kCategoryMark)), column.name);
    });
  }

  Use guess(size_t index) const {
    const Column& column = all_[index];
    const Use use = guess_use(column, layout_, index);
    if (use == Use::label && is_wanted(column)) return guess_use_as_feature(column, layout_, index);
    if (use == Use::channel && options_.signal && is_category_channel(column, layout_, index))
      return Use::state_of_signal;
    return use;
  }

  bool picks_from_header() const {
    if (layout_.names.empty() || options_.columns.empty()) return false;
    const ColumnFinder finder(all_);
    return std::ranges::all_of(options_.columns,
                               [&](auto& name) { return finder.loosely(name).has_value(); });
  }

  void rename() {
    size_t used = layout_.width;
    while (used > options_.columns.size() && all_[used - 1].kind == CellKind::empty) --used;
    if (used != options_.columns.size()) {
      fail(
          fmt::format("columns= has {} names but line {} has {} columns; name them all (- skips "
                      "one){}",
                      options_.columns.size(), layout_.rows.front().number, used,
                      layout_.names.empty() ? "" : ", or pick from " + listed(layout_.names)));
    }
    for (size_t i = 0; i < used; ++i) {
      const bool skipped = is_one_of(options_.columns[i], {"-", "_", ""});
      all_[i].name = skipped ? "" : options_.columns[i];
      if (skipped) all_[i].settle(Use::ignored);
    }
  }

  void complete_names() {
    std::unordered_map<std::string, int> uses;
    for (size_t i = 0; i < all_.size(); ++i) {
      std::string& name = all_[i].name;
      if (!is_utf8(name)) fail(fmt::format("{} is not UTF-8; set encoding=", shown(name)));
      if (name.empty()) name = fmt::format("c{}", i + 1);
      if (const int count = ++uses[lower_case(name)]; count > 1) name += fmt::format("_{}", count);
    }
  }

  void obey_options() {
    const ColumnFinder finder(all_);
    const auto named = [&](std::string_view parameter, std::string_view name) -> Column& {
      if (const auto found = finder.by_name_or_number(name)) return all_[*found];
      fail(fmt::format("{}={} names no column; there are {}", parameter, name,
                       listed(finder.names())));
    };
    for (const std::string& name : options_.categories)
      named("categories", name).use = Use::categories;
    for (const std::string& name : options_.ignore) named("ignore", name).settle(Use::ignored);
    if (!options_.group.empty()) named("group", options_.group).settle(Use::group);
    if (!options_.label.empty()) named("label", options_.label).settle(Use::label);
    if (options_.time == "none") {
      ignore_other_clocks(false);
    } else if (!options_.time.empty()) {
      Column& clock = named("time", options_.time);
      clock.settle(Use::time);
      ignore_other_clocks(clock.kind == CellKind::stamp);
    }
    keep_one_label();
  }

  // A date beside the chosen time of day still completes it.
  void ignore_other_clocks(bool keep_stamps) {
    for (Column& column : all_) {
      if (column.settled || (keep_stamps && column.kind == CellKind::stamp)) continue;
      if (column.use == Use::time) column.use = Use::ignored;
    }
  }

  // Of several columns named like labels: the user's, else the one with the plainest name.
  void keep_one_label() {
    const std::vector<size_t> found = columns_.used_as(Use::label);
    if (found.size() < 2) return;
    const size_t kept = std::ranges::max(found, {}, [&](size_t i) {
      const std::string& name = all_[i].name;
      return std::tuple(all_[i].settled, same_word(name, "label"), same_word(name, "target"),
                        same_word(name, "class"));
    });
    for (const size_t i : found) {
      if (i == kept) continue;
      all_[i].use = Use::second_label;
      if (options_.gives_label()) continue;
      columns_.warnings.push_back(
          fmt::format("{} is taken as the label and {} is left out; see label= and categories=",
                      all_[kept].name, all_[i].name));
    }
  }

  const Layout& layout_;
  const Options& options_;
  const Input& input_;
  Columns columns_;
  std::vector<Column>& all_ = columns_.all;
};

}  // namespace

Columns assign_columns(const Layout& layout, const Options& options, const Input& input) {
  return Assigner(layout, options, input).assign();
}

}  // namespace radial::table
