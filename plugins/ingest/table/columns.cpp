#include "plugins/ingest/table/columns.hpp"

#include <charconv>

#include "plugins/ingest/table/text.hpp"

namespace radial::table {

std::string_view describe(Use use) {
  constexpr std::string_view kWords[] = {"channel",
                                         "categories",
                                         "time",
                                         "label",
                                         "group",
                                         "left out: empty",
                                         "left out: text",
                                         "left out: counts the rows",
                                         "left out: identifier",
                                         "left out",
                                         "left out: not needed",
                                         "left out: named like a label",
                                         "left out: the label in other words",
                                         "left out: words beside a signal",
                                         "left out: always the same word",
                                         "left out: too many different words",
                                         "left out: not UTF-8",
                                         "left out: not in every file"};
  return kWords[static_cast<size_t>(use)];
}

std::vector<size_t> Columns::used_as(Use use) const {
  std::vector<size_t> found;
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].use == use) found.push_back(i);
  }
  return found;
}

std::vector<std::string> Columns::channel_names() const {
  std::vector<std::string> names;
  for (const size_t i : numbers) names.push_back(all[i].name);
  for (const size_t i : categories) {
    for (const std::string& word : all[i].words)
      names.push_back(all[i].name + kCategoryMark + word);
  }
  return names;
}

ColumnFinder::ColumnFinder(const std::vector<Column>& columns) {
  for (const Column& column : columns) {
    places_.emplace(lower_case(column.name), names_.size());
    names_.push_back(column.name);
  }
}

std::optional<size_t> ColumnFinder::exactly(std::string_view name) const {
  const auto place = places_.find(lower_case(name));
  return place != places_.end() ? std::optional(place->second) : std::nullopt;
}

std::optional<size_t> ColumnFinder::loosely(std::string_view name) const {
  std::optional<size_t> found = exactly(name);
  if (found) return found;
  for (size_t i = 0; i < names_.size(); ++i) {
    if (!same_word(without_unit(names_[i]), name)) continue;
    if (found) return std::nullopt;
    found = i;
  }
  return found;
}

std::optional<size_t> ColumnFinder::by_name_or_number(std::string_view name) const {
  if (const auto found = loosely(name)) return found;
  const ptrdiff_t width = std::ssize(names_);
  ptrdiff_t number = 0;
  const char* end = name.data() + name.size();
  const bool whole = std::from_chars(name.data(), end, number).ptr == end;
  if (!whole || number == 0 || number < -width || number > width) return std::nullopt;
  return static_cast<size_t>(number > 0 ? number - 1 : width + number);
}

}  // namespace radial::table
