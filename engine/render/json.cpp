// Reports as the JSON that users read.
#include <nlohmann/json.hpp>

#include "engine/render/measures.hpp"
#include "radial/job_report.hpp"

namespace radial {
namespace {

using Json = nlohmann::ordered_json;

Json cell_json(const Cell& cell) {
  return std::visit([](const auto& value) { return Json(value); }, cell);
}

Json table_json(const Table& table) {
  Json rows = Json::array();
  for (const std::vector<Cell>& row : table.rows) {
    Json& cells = rows.emplace_back(Json::array());
    for (const Cell& cell : row) cells.push_back(cell_json(cell));
  }
  return {{"columns", table.columns}, {"rows", std::move(rows)}};
}

Json node_json(const NodeReport& node) {
  Json json{{"type", node.type},
            {"backend", node.backend ? to_string(*node.backend) : "host"},
            {"seconds", node.seconds},
            {"cycles", 0}};
  for (const Figure& figure : all_figures(node)) json[figure.name] = cell_json(figure.value);
  for (const Table& table : node.tables) json[table.name] = table_json(table);
  return json;
}

Json failures_json(const std::vector<ItemFailure>& failures) {
  Json json = Json::array();
  for (const auto& [item, message] : failures)
    json.push_back({{"item", item}, {"message", message}});
  return json;
}

Json report_json(const RunReport& report) {
  Json json{{"seconds", report.seconds},
            {"items", report.items},
            {"rows", report.rows},
            {"interrupted", report.interrupted},
            {"failures", failures_json(report.failures)},
            {"nodes", Json::object()}};
  for (const NodeReport& node : report.nodes) json["nodes"][node.name] = node_json(node);
  if (const std::optional<ChainReport> chain = report.chain()) {
    json["hardware"] = {{"gates_estimate", chain->gates},
                        {"memory_bytes", chain->memory_bytes},
                        {"latency_seconds", chain->latency_seconds},
                        {"limiting_node", chain->limiting_node},
                        {"highest_rate", chain->highest_rate}};
  }
  return json;
}

// Bytes that are not UTF-8, as in a file's name, are replaced.
std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json step_json(const StepReport& step) {
  Json json{{"skipped", step.skipped}, {"reused", step.reused}};
  if (!step.model.empty()) json["model"] = step.model;
  json.update(report_json(step));
  return json;
}

Json case_json(const JobReport& report, const CaseReport& each) {
  Json json{{"values", Json::object()}, {"measures", Json::object()}};
  for (size_t axis = 0; axis < report.axes.size(); ++axis)
    json["values"][report.axes[axis]] = each.values[axis];
  for (const auto& [name, mean, deviation] : each.measures)
    json["measures"][name] = {{"mean", mean}, {"deviation", deviation}};
  if (!each.failure.empty()) json["failure"] = each.failure;
  return json;
}

Json sweep_json(const JobReport& report) {
  const Goal& goal = report.goal;
  Json json{{"score", goal.score}, {"cost", goal.cost}};
  if (goal.bound) json[goal.lower_is_better ? "at_most" : "at_least"] = *goal.bound;
  json.update(Json{{"repeats", report.repeats},
                   {"pick", report.pick ? Json(*report.pick) : Json()},
                   {"shown", report.shown},
                   {"front", report.front(goal.cost)}});
  for (const CaseReport& each : report.cases) json["cases"].push_back(case_json(report, each));
  return json;
}

}  // namespace

std::string RunReport::json() const { return json_text(report_json(*this)); }

std::string JobReport::json() const {
  Json json = step_json(steps.empty() ? StepReport{} : steps.back());
  json["interrupted"] = interrupted;
  json["failures"] = failures_json(failures);
  if (steps.size() > 1) {
    for (const StepReport& step : steps) json["steps"][step.name] = step_json(step);
  }
  if (is_sweep() || goal.bound) json["sweep"] = sweep_json(*this);
  return json_text(json);
}

}  // namespace radial
