#include "plugins/ingest/table/columns.hpp"

#include <fmt/core.h>

#include <charconv>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "plugins/ingest/table/column_hints.hpp"
#include "plugins/ingest/table/header.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

class Assigner {
 public:
  Assigner(const Layout& layout, const Options& options, const LineReader& lines)
      : layout_(layout), options_(options), lines_(lines), settled_(layout.width) {}

  Columns assign() && {
    for (size_t i = 0; i < layout_.width; ++i) columns_.push_back(profile(layout_, i));
    const bool picking = picks_from_header();
    if (!picking && !options_.columns.empty()) rename();
    const bool named = std::ranges::any_of(columns_, [](auto& c) { return !c.name.empty(); });
    for (size_t i = 0; i < layout_.width; ++i) guess(i);
    complete_names();
    obey_options();

    bool bound = picking && bind(options_.columns, true);
    if (!picking) bound = named ? bind(options_.wanted, false) : bind_unnamed();
    if (!bound) keep_all_channels();
    return {std::move(columns_), named || bound, std::move(warnings_)};
  }

 private:
  [[noreturn]] void fail(std::string_view message) const {
    lines_.input().fail(layout_.header_line, message);
  }

  bool picks_from_header() const {
    return !layout_.names.empty() && !options_.columns.empty() &&
           std::ranges::all_of(options_.columns,
                               [&](auto& name) { return find_name(name).has_value(); });
  }

  void rename() {
    size_t used = layout_.width;
    while (used > options_.columns.size() && columns_[used - 1].kind == CellKind::empty) --used;
    if (used != options_.columns.size()) {
      fail(
          fmt::format("columns= has {} names but line {} has {} columns; name them all (- skips "
                      "one){}",
                      options_.columns.size(), layout_.rows.front().number, used,
                      layout_.names.empty() ? "" : ", or pick from " + listed(layout_.names)));
    }
    for (size_t i = 0; i < used; ++i) {
      const bool skipped = is_one_of(options_.columns[i], {"-", "_", ""});
      columns_[i].name = skipped ? "" : options_.columns[i];
      if (skipped) settle(i, Use::ignored);
    }
  }

  void guess(size_t index) {
    Column& column = columns_[index];
    if (settled_[index]) return;
    if (column.kind == CellKind::number) {
      column.use = guess_use(column, layout_, index);
    } else if (column.kind == CellKind::stamp) {
      column.use = Use::time;
    } else if (is_label_name(column.name)) {
      column.use = Use::label;
    } else if (column.flags && !column.name.empty()) {
      column.use = Use::channel;
    } else if (column.kind != CellKind::missing) {
      column.use = column.kind == CellKind::text ? Use::text : Use::blank;
    }
  }

  void complete_names() {
    std::unordered_map<std::string, int> uses;
    for (size_t i = 0; i < columns_.size(); ++i) {
      std::string& name = columns_[i].name;
      if (!is_utf8(name)) fail(fmt::format("{} is not UTF-8; set encoding=", shown(name)));
      if (name.empty()) name = fmt::format("c{}", i + 1);
      if (const int count = ++uses[lower_case(name)]; count > 1) name += fmt::format("_{}", count);
      places_.emplace(lower_case(name), i);
    }
  }

  std::optional<size_t> find_name(std::string_view name) const {
    if (const auto place = places_.find(lower_case(name)); place != places_.end()) {
      return place->second;
    }
    std::optional<size_t> found;
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (same_word(columns_[i].name, name)) return i;
      if (!same_word(without_unit(columns_[i].name), name)) continue;
      if (found) return std::nullopt;
      found = i;
    }
    return found;
  }

  size_t locate(std::string_view parameter, std::string_view name) const {
    if (const auto found = find_name(name)) return *found;
    const auto width = static_cast<ptrdiff_t>(columns_.size());
    ptrdiff_t number = 0;
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data(), end, number).ptr == end && number != 0 && number >= -width &&
        number <= width) {
      return static_cast<size_t>(number > 0 ? number - 1 : width + number);
    }
    std::vector<std::string> names;
    for (const Column& column : columns_) names.push_back(column.name);
    fail(fmt::format("{}={} names no column; there are {}", parameter, name, listed(names)));
  }

  void settle(size_t index, Use use) {
    columns_[index].use = use;
    settled_[index] = true;
  }

  void obey_options() {
    for (const std::string& name : options_.ignore) settle(locate("ignore", name), Use::ignored);
    if (!options_.group.empty()) settle(locate("group", options_.group), Use::group);
    if (!options_.label.empty()) settle(locate("label", options_.label), Use::label);
    if (!options_.time.empty() && options_.time != "none") {
      settle(locate("time", options_.time), Use::time);
    }
    keep_one_label();
    for (size_t i = 0; i < columns_.size(); ++i) {
      Column& column = columns_[i];
      if (settled_[i]) continue;
      // A date beside the chosen time of day still completes it.
      const bool other_clock = !options_.time.empty() &&
                               (options_.time == "none" || column.kind != CellKind::stamp ||
                                columns_[locate("time", options_.time)].kind != CellKind::stamp);
      if (column.use == Use::time && other_clock) column.use = Use::ignored;
    }
  }

  // Of several columns named like labels: the user's, else the one with the plainest name.
  void keep_one_label() {
    std::vector<size_t> found;
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].use == Use::label) found.push_back(i);
    }
    if (found.size() < 2) return;
    const size_t kept = std::ranges::max(found, {}, [&](size_t i) {
      const std::string& name = columns_[i].name;
      return std::tuple(bool{settled_[i]}, same_word(name, "label"), same_word(name, "target"),
                        same_word(name, "class"));
    });
    for (const size_t i : found) {
      if (i == kept) continue;
      columns_[i].use = Use::identifier;
      if (settled_[kept]) continue;
      warnings_.push_back(fmt::format("{} is taken as the label and {} is left out; see label=",
                                      columns_[kept].name, columns_[i].name));
    }
  }

  // Makes these columns the channels, in this order. `loosely`, a name needs no unit, and may be
  // of a column that has another use.
  bool bind(const std::vector<std::string>& names, bool loosely) {
    std::vector<size_t> chosen;
    for (const std::string& name : names) {
      if (!loosely && !places_.contains(lower_case(name))) return false;
      const size_t index = locate("columns", name);
      const bool taken =
          settled_[index] ||
          (loosely && (columns_[index].use == Use::time || columns_[index].use == Use::label));
      if (taken && !loosely) return false;
      if (!taken) chosen.push_back(index);
    }
    if (chosen.empty()) return false;
    make_channels(chosen);
    return true;
  }

  // Names such as c2 are only the places that the channels had in training. A clock in front shifts
  // them, so the count goes first, given enough rows to tell a clock by.
  bool bind_unnamed() {
    constexpr size_t kRowsOfAClock = 8;
    if (layout_.rows.size() >= kRowsOfAClock && bind_by_place()) return true;
    if (!bind(options_.wanted, false)) return bind_by_place();
    std::vector<std::string> spare;
    for (const Column& column : columns_) {
      if (column.use == Use::unwanted) spare.push_back(column.name);
    }
    if (!spare.empty()) {
      warnings_.push_back(fmt::format(
          "with no header to go by, {} left out; if that is wrong, set ignore= or label=",
          listed(spare) + (spare.size() == 1 ? " is" : " are")));
    }
    return true;
  }

  // With no names to go by the count must be right, which also settles what the first column is.
  bool bind_by_place() {
    std::vector<size_t> chosen;
    for (size_t i = 1; i < columns_.size(); ++i) {
      if (columns_[i].use == Use::channel) chosen.push_back(i);
    }
    Column& first = columns_.front();
    const bool open = !settled_[0] && (first.kind == CellKind::number || first.use == Use::channel);
    const bool first_needed = open && chosen.size() < options_.wanted.size();
    if (first_needed) chosen.insert(chosen.begin(), 0);
    if (chosen.empty() || chosen.size() != options_.wanted.size()) return false;
    if (!first_needed && first.use == Use::channel) {
      const Use use = guess_leading_use(column_values(layout_, 0));
      if (use == Use::channel) return false;
      first.use = options_.time.empty() ? use : Use::ignored;
    }
    for (size_t i = 0; i < chosen.size(); ++i) columns_[chosen[i]].name = options_.wanted[i];
    make_channels(chosen);
    return true;
  }

  void make_channels(const std::vector<size_t>& chosen) {
    for (Column& column : columns_) {
      if (column.use == Use::channel) column.use = Use::unwanted;
      if (column.use == Use::blank) column.use = Use::ignored;
    }
    size_t count = 0;
    for (const size_t index : chosen) {
      if (columns_[index].use == Use::channel) fail(columns_[index].name + " is asked for twice");
      columns_[index].use = Use::channel;
      columns_[index].channel = count++;
    }
  }

  void keep_all_channels() {
    look_into_blanks();
    size_t count = 0;
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].use == Use::blank && !layout_.names.empty() && !layout_.names[i].empty() &&
          !is_comment_name(columns_[i].name)) {
        warnings_.push_back(columns_[i].name + " is empty, so it is left out");
      }
      if (columns_[i].use == Use::text && options_.wanted.empty() &&
          !is_comment_name(columns_[i].name) && holds_categories(layout_, i)) {
        warnings_.push_back(
            fmt::format("{0} holds words, so it is left out; see label=, group= and ignore=, or "
                        "give each word a column of 0 and 1",
                        columns_[i].name));
      }
      if (columns_[i].use != Use::channel) continue;
      columns_[i].channel = count++;
      if (columns_.size() > 1 && counts_rows(column_values(layout_, i))) {
        warnings_.push_back(
            fmt::format("{0} goes up by one on every row; if it is a counter, "
                        "leave it out with ignore={0}",
                        columns_[i].name));
      }
    }
    if (count == 0) fail("no column of numbers is left to be a channel; pick some with columns=");
  }

  // A named column that starts empty may be a rare channel or a label: its first cell tells.
  void look_into_blanks() {
    std::vector<bool> open(columns_.size());
    for (size_t i = 0; i < layout_.names.size(); ++i) {
      const bool all_missing =
          columns_[i].use == Use::channel && columns_[i].kind == CellKind::missing;
      open[i] = (columns_[i].use == Use::blank || all_missing) && !layout_.names[i].empty();
    }
    auto left = std::ranges::count(open, true);
    const auto lines = left > 0 ? lines_.reopen(options_) : nullptr;
    const MissingMarks missing(options_.missing);
    for (Line line; left > 0 && lines && lines->next(line);) {
      if (line.number <= layout_.rows.back().number) continue;
      CellCursor cursor(line.text, layout_.dialect);
      for (size_t i = 0; i < open.size() && !cursor.done(); ++i) {
        const std::string_view text = cursor.text();
        if (!open[i] || missing.has(text) || text == layout_.names[i]) continue;
        columns_[i].use = kind_of(text, missing) == CellKind::number ? Use::channel : Use::text;
        open[i] = false;
        --left;
      }
    }
  }

  const Layout& layout_;
  const Options& options_;
  const LineReader& lines_;
  std::vector<Column> columns_;
  std::vector<bool> settled_;  // By the user, so that no guess or wish may change its use.
  std::unordered_map<std::string, size_t> places_;
  std::vector<std::string> warnings_;
};

}  // namespace

Columns assign_columns(const Layout& layout, const Options& options, const LineReader& lines) {
  return Assigner(layout, options, lines).assign();
}

std::string_view describe(Use use) {
  constexpr std::string_view kWords[] = {"channel",
                                         "time",
                                         "label",
                                         "group",
                                         "left out: empty",
                                         "left out: text",
                                         "left out: counts the rows",
                                         "left out: identifier",
                                         "left out",
                                         "left out: not needed"};
  return kWords[static_cast<size_t>(use)];
}

}  // namespace radial::table
