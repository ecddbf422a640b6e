#include <fmt/core.h>
#include <yaml-cpp/binary.h>

#include <cmath>

#include "engine/render/job_text.hpp"
#include "engine/render/page/markup.hpp"
#include "engine/render/text_table.hpp"

namespace radial::page {
namespace {

std::string cell_markup(const Cell& cell) {
  const std::optional<double> number = cell_number(cell);
  return number ? readable(*number) : escaped(cell_text(cell));
}

// Each count is shaded by its share of the row, with a root so that a rare confusion still shows.
std::string matrix_row(const Table& table, const std::vector<Cell>& row) {
  double total = 0;
  for (const Cell& cell : std::span(row).subspan(1)) total += cell_number(cell).value_or(0);
  std::string markup = fmt::format("<th>{}</th>", escaped(cell_text(row[0])));
  for (size_t column = 1; column < row.size(); ++column) {
    const double count = cell_number(row[column]).value_or(0);
    const bool right = column < table.columns.size() && table.columns[column] == cell_text(row[0]);
    markup += count == 0 ? R"(<td class="none">·</td>)"
                         : fmt::format(R"(<td class="{}" style="--share:{:.2f}">{}</td>)",
                                       right ? "right" : "wrong", std::sqrt(count / total),
                                       readable(count));
  }
  return markup;
}

std::string table_markup(const Table& table) {
  std::string markup =
      fmt::format(R"(<div class="scroll"><table class="{}"><caption>{}</caption><tr>)",
                  table.matrix ? "matrix" : "", escaped(table.name));
  for (const std::string& column : table.columns)
    markup += fmt::format("<th>{}</th>", escaped(column));
  for (const std::vector<Cell>& row : table.rows) {
    markup += "</tr><tr>";
    if (table.matrix && !row.empty()) {
      markup += matrix_row(table, row);
    } else {
      for (const Cell& cell : row) markup += fmt::format("<td>{}</td>", cell_markup(cell));
    }
  }
  return markup + "</tr></table></div>";
}

std::string figure_list(const NodeReport& node) {
  std::vector<Figure> figures = node.figures;
  if (node.hardware && node.backend == Backend::hardware) {
    figures.insert(figures.end(), {{"clock", node.hardware->clock_hz / 1e6, "MHz"},
                                   {"latency", node.hardware->latency_cycles, "cycles"},
                                   {"gates (estimate)", node.hardware->gates},
                                   {"memory", node.hardware->memory_bytes, "bytes"}});
  }
  std::string markup;
  for (const Figure& figure : figures) {
    markup += fmt::format("<dt>{}</dt><dd><div>{} <small>{}</small></div></dd>",
                          escaped(figure.name), cell_markup(figure.value), escaped(figure.unit));
  }
  return markup.empty() ? "" : "<dl>" + markup + "</dl>";
}

std::string picture_grid(const std::vector<Picture>& pictures) {
  std::string markup;
  for (const auto& [name, png] : pictures) {
    markup += fmt::format(
        R"(<figure><img alt="{0}" src="data:image/png;base64,{1}"><figcaption>{0}</figcaption></figure>)",
        escaped(name), YAML::EncodeBase64(png.data(), png.size()));
  }
  return markup.empty() ? "" : R"(<div class="pictures">)" + markup + "</div>";
}

std::string node_card(const NodeReport& node) {
  std::string body = figure_list(node);
  for (const Table& table : node.tables) body += table_markup(table);
  if (body.empty()) return "";
  return fmt::format(R"(<div class="card"><h3>{} <small>{}</small></h3><div>{}</div></div>)",
                     escaped(node.name), escaped(node.type), body);
}

std::string chain_tiles(const RunReport& run) {
  const std::optional<ChainReport> chain = run.chain();
  if (!chain) return "";
  return R"(<div class="tiles">)" +
         tile("gates in the chain (estimate)", readable(double(chain->gates))) +
         tile("bytes of memory", readable(double(chain->memory_bytes))) +
         tile("latency", duration(chain->latency_seconds)) +
         tile("rows or frames a second, limited by " + chain->limiting_node,
              readable(chain->highest_rate)) +
         "</div>";
}

std::string step_facts(const StepReport& step, const JobReport& report) {
  std::string facts =
      fmt::format("{} {}, {} {}, in {}", readable(double(step.items)),
                  step.items == 1 ? "item" : "items", readable(double(step.rows)),
                  step.rows == 1 ? "row or frame" : "rows or frames", duration(step.seconds));
  if (report.repeats > 1)
    facts += fmt::format("; means of {} runs, with confusions summed", report.repeats);
  if (step.reused) return facts + "; from an earlier run";
  if (step.skipped > 0)
    facts += fmt::format("; {} more were up to date", readable(double(step.skipped)));
  return facts;
}

}  // namespace

std::string step_section(const StepReport& step, const JobReport& report) {
  std::string summary;
  std::string cards;
  std::string pictures;
  for (const NodeReport& node : step.nodes) {
    for (const std::string& line : node.summary) summary += escaped(line) + '\n';
    pictures += picture_grid(node.pictures);
    cards.insert(0, node_card(node));  // results first
  }
  return fmt::format(
      R"(<section><h2>{} <small>{}</small></h2><p class="facts">{}</p><p class="summary">{}</p>)"
      R"({}{}{}<div class="cards">{}</div></section>)",
      report.steps.size() > 1 ? "Step: " + escaped(step.name) : "Pipeline",
      escaped(report.label(report.shown)), step_facts(step, report), summary, graph_figure(step),
      chain_tiles(step), pictures, cards);
}

}  // namespace radial::page
