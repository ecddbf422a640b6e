#include "plugins/ingest/table_report.hpp"

#include <fmt/core.h>

#include <map>

namespace radial::ingest {

Table column_table(const table::Schema& schema) {
  constexpr ptrdiff_t kLongRun = 16;
  Table table{.name = "columns", .columns = {"column", "name", "use"}};
  const auto& columns = schema.columns;
  for (auto first = columns.begin(); first != columns.end(); ++first) {
    std::string place = std::to_string(first - columns.begin() + 1);
    std::string name = first->name;
    const auto end =
        std::find_if(first, columns.end(), [&](auto& c) { return c.use != first->use; });
    if (end - first > kLongRun) {
      first = end - 1;
      place += fmt::format("-{}", end - columns.begin());
      name += " ... " + first->name;
    }
    table.rows.push_back({place, name, first->use});
  }
  return table;
}

Table label_table(const std::unordered_map<Symbol, int64_t>& counts) {
  constexpr size_t kMostLabels = 100;
  Table table{.name = "labels", .columns = {"label", "rows"}};
  for (const auto& [label, count] : std::map<Symbol, int64_t>(counts.begin(), counts.end())) {
    if (table.rows.size() == kMostLabels) {
      table.rows.push_back({fmt::format("({} more)", counts.size() - kMostLabels), ""});
      break;
    }
    table.rows.push_back({std::string(label.empty() ? "(none)" : label.text()), count});
  }
  return table;
}

}  // namespace radial::ingest
