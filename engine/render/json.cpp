#include "engine/render/json.hpp"

#include <nlohmann/json.hpp>

namespace radial {
namespace {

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
            {"cycles", node.hardware ? node.hardware->cycles : 0}};
  if (node.hardware) {
    json["clock_hz"] = node.hardware->clock_hz;
    json["latency_cycles"] = node.hardware->latency_cycles;
    json["gates_estimate"] = node.hardware->gates;
    json["memory_bytes"] = node.hardware->memory_bytes;
  }
  for (const Figure& figure : node.figures) json[figure.name] = cell_json(figure.value);
  for (const Table& table : node.tables) json[table.name] = table_json(table);
  return json;
}

}  // namespace

Json report_json(const RunReport& report) {
  Json json{{"seconds", report.seconds}, {"items", report.items},
            {"rows", report.rows},       {"interrupted", report.interrupted},
            {"failures", Json::array()}, {"nodes", Json::object()}};
  for (const auto& [item, message] : report.failures)
    json["failures"].push_back({{"item", item}, {"message", message}});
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

std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string RunReport::json() const { return json_text(report_json(*this)); }

}  // namespace radial
