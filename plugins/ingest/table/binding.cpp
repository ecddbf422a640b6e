#include "plugins/ingest/table/binding.hpp"

#include <fmt/core.h>

#include "plugins/ingest/table/column_hints.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

using Names = std::vector<std::string>;

// Channel names, sorted into those of numbers and those such as "colour=red".
struct Wanted {
  struct Categories {
    std::string column;
    Names words;
  };

  Names numbers;
  std::vector<Categories> categories;

  void add_word(const std::string& column, std::string word) {
    auto known = std::ranges::find(categories, column, &Categories::column);
    if (known == categories.end()) known = categories.insert(known, {column});
    known->words.push_back(std::move(word));
  }
};

class Binder {
 public:
  Binder(Columns& columns, const Layout& layout, const Options& options, const Input& input)
      : columns_(columns), all_(columns.all), layout_(layout), options_(options), input_(input) {}

  void bind(bool picking) {
    const Names numbers = bind_categories(sort_wanted());
    if (picking) {
      columns_.bound = pick();
    } else if (!options_.wanted.empty()) {
      columns_.bound = columns_.named ? bind_by_name(numbers) : bind_unnamed(numbers);
    }
    if (!columns_.bound) columns_.numbers = columns_.used_as(Use::channel);
    columns_.named = columns_.named || columns_.bound;
  }

 private:
  // Both a column's name and a word may hold the mark.
  size_t find_mark(const std::string& name) const {
    if (finder_.exactly(name)) return name.npos;
    size_t mark = name.find(kCategoryMark);
    while (columns_.named && mark != name.npos && !finder_.exactly(name.substr(0, mark)))
      mark = name.find(kCategoryMark, mark + 1);
    return mark;
  }

  Wanted sort_wanted() const {
    Wanted wanted;
    for (const std::string& name : options_.wanted) {
      if (const size_t mark = find_mark(name); mark != name.npos) {
        wanted.add_word(name.substr(0, mark), name.substr(mark + 1));
      } else {
        wanted.numbers.push_back(name);
      }
    }
    return wanted;
  }

  // Returns the names that are left for columns of numbers.
  Names bind_categories(Wanted wanted) {
    std::vector<size_t> chosen;
    for (const auto& [name, words] : wanted.categories) {
      if (const auto i = finder_.exactly(name); i && !all_[*i].settled) chosen.push_back(*i);
    }
    if (!columns_.named) {
      // A column that is gone since training shifts the names of the others. And a board may send
      // the channels themselves.
      const auto texts = columns_.used_as(Use::text);
      if (texts.size() == wanted.categories.size()) chosen = texts;
      if (texts.empty() && columns_.used_as(Use::channel).size() == options_.wanted.size())
        chosen.clear();
    }
    if (chosen.size() != wanted.categories.size()) return options_.wanted;
    for (size_t k = 0; k < chosen.size(); ++k) {
      Column& column = all_[chosen[k]];
      column.settle(Use::categories);
      column.name = std::move(wanted.categories[k].column);
      column.words = std::move(wanted.categories[k].words);
    }
    columns_.categories = chosen;
    return std::move(wanted.numbers);
  }

  bool pick() {
    std::vector<size_t> chosen;
    for (const std::string& name : options_.columns) {
      const size_t index = *finder_.loosely(name);
      Column& column = all_[index];
      if (column.settled || column.use == Use::time || column.use == Use::label) continue;
      if (column.use == Use::categories || (column.kind == CellKind::text && !column.flags)) {
        column.settle(options_.wanted.empty() ? Use::categories : Use::unwanted);
      } else {
        chosen.push_back(index);
      }
    }
    return make_channels(chosen);
  }

  bool bind_by_name(const Names& names) {
    std::vector<size_t> chosen;
    for (const std::string& name : names) {
      const auto index = finder_.exactly(name);
      if (!index || all_[*index].settled) return false;
      chosen.push_back(*index);
    }
    return make_channels(chosen);
  }

  // Names such as c2 are only the places that the channels had in training. A clock in front shifts
  // them, so the count goes first, given enough rows to tell a clock by.
  bool bind_unnamed(const Names& names) {
    constexpr size_t kRowsOfAClock = 8;
    if (layout_.rows.size() >= kRowsOfAClock && bind_by_place(names)) return true;
    if (!bind_by_name(names)) return bind_by_place(names);
    Names spare;
    for (const size_t i : columns_.used_as(Use::unwanted)) spare.push_back(all_[i].name);
    if (!spare.empty()) {
      columns_.warnings.push_back(fmt::format(
          "with no header to go by, {} left out; if that is wrong, set ignore= or label=",
          listed(spare) + (spare.size() == 1 ? " is" : " are")));
    }
    return true;
  }

  // With no names to go by the count must be right, which also settles what the first column is.
  bool bind_by_place(const Names& names) {
    std::vector<size_t> chosen = columns_.used_as(Use::channel);
    std::erase(chosen, 0);
    Column& first = all_.front();
    const bool open =
        !first.settled && (first.kind == CellKind::number || first.use == Use::channel);
    const bool first_needed = open && chosen.size() < names.size();
    if (first_needed) chosen.insert(chosen.begin(), 0);
    if (chosen.size() != names.size()) return false;
    if (!first_needed && first.use == Use::channel) {
      const Use use = guess_leading_use(column_values(layout_, 0));
      if (use == Use::channel) return false;
      first.use = options_.time.empty() ? use : Use::ignored;
    }
    for (size_t i = 0; i < chosen.size(); ++i) all_[chosen[i]].name = names[i];
    return make_channels(chosen);
  }

  bool make_channels(const std::vector<size_t>& chosen) {
    if (chosen.empty() && columns_.used_as(Use::categories).empty()) return false;
    for (Column& column : all_) {
      if (column.use == Use::blank) column.use = Use::ignored;
      if (column.use == Use::channel || (column.use == Use::categories && !column.settled))
        column.use = Use::unwanted;
    }
    for (const size_t index : chosen) {
      if (all_[index].use == Use::channel)
        input_.fail(layout_.header_line, all_[index].name + " is asked for twice");
      all_[index].use = Use::channel;
      all_[index].flags = std::ranges::any_of(layout_.rows, [&](const SampleLine& row) {
        return row.cells[index].kind == CellKind::text && parse_flag(row.cells[index].text);
      });
    }
    columns_.numbers = chosen;
    return true;
  }

  Columns& columns_;
  std::vector<Column>& all_;
  const ColumnFinder finder_{all_};
  const Layout& layout_;
  const Options& options_;
  const Input& input_;
};

}  // namespace

void bind_channels(Columns& columns, bool picking, const Layout& layout, const Options& options,
                   const Input& input) {
  Binder(columns, layout, options, input).bind(picking);
}

}  // namespace radial::table
