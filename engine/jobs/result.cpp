#include "engine/jobs/result.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "radial/files.hpp"

// These are the stored format, so they are kept apart from the JSON that users read.
namespace radial {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kResultVersion = 1;

// Each type lists its stored members once, for both directions.
// clang-format off
void members(Figure& v, auto&& each) {
  each("name", v.name); each("value", v.value); each("unit", v.unit);
}
void members(Table& v, auto&& each) {
  each("name", v.name); each("columns", v.columns); each("rows", v.rows); each("matrix", v.matrix);
}
void members(Picture& v, auto&& each) { each("name", v.name); each("png", v.png); }
void members(HardwareCost& v, auto&& each) {
  each("cycles", v.cycles); each("clock_hz", v.clock_hz); each("latency_cycles", v.latency_cycles);
  each("gates", v.gates); each("memory_bytes", v.memory_bytes);
}
void members(NodeReport& v, auto&& each) {
  each("name", v.name); each("type", v.type); each("backend", v.backend);
  each("seconds", v.seconds); each("figures", v.figures); each("tables", v.tables);
  each("pictures", v.pictures); each("hardware", v.hardware); each("summary", v.summary);
}
void members(Endpoint& v, auto&& each) { each("node", v.node); each("port", v.port); }
void members(Link& v, auto&& each) { each("from", v.from); each("to", v.to); }
void members(ItemFailure& v, auto&& each) { each("item", v.item); each("message", v.message); }
void members(RunReport& v, auto&& each) {
  each("nodes", v.nodes); each("links", v.links); each("items", v.items); each("rows", v.rows);
  each("failures", v.failures); each("seconds", v.seconds);
}
void members(TaskResult& v, auto&& each) {
  each("key", v.key); each("report", v.report); each("warnings", v.warnings); each("error", v.error);
}
// clang-format on

template <class T>
concept StoredPlainly = std::is_scalar_v<T> || std::is_same_v<T, std::string>;

struct Stored {
  template <StoredPlainly T>
  static Json write(T& value) {
    return Json(value);
  }
  static Json write(std::vector<uint8_t>& bytes) { return Json::binary(bytes); }
  static Json write(Cell& cell) {
    return std::visit([](auto& value) { return write(value); }, cell);
  }
  template <class T>
  static Json write(std::optional<T>& value) {
    return value ? write(*value) : Json();
  }
  template <class T>
  static Json write(std::vector<T>& values) {
    Json list = Json::array();
    for (T& value : values) list.push_back(write(value));
    return list;
  }
  template <class T>
  static Json write(T& record) {
    Json map;
    members(record, [&](const char* key, auto& member) { map[key] = write(member); });
    return map;
  }

  template <StoredPlainly T>
  static void read(const Json& json, T& value) {
    json.get_to(value);
  }
  static void read(const Json& json, std::vector<uint8_t>& bytes) { bytes = json.get_binary(); }
  static void read(const Json& json, Cell& cell) {
    if (json.is_number_integer()) return read(json, cell.emplace<int64_t>());
    if (json.is_number()) return read(json, cell.emplace<double>());
    read(json, cell.emplace<std::string>());
  }
  template <class T>
  static void read(const Json& json, std::optional<T>& value) {
    if (!json.is_null()) read(json, value.emplace());
  }
  template <class T>
  static void read(const Json& json, std::vector<T>& values) {
    for (const Json& each : json) read(each, values.emplace_back());
  }
  template <class T>
  static void read(const Json& json, T& record) {
    members(record, [&](const char* key, auto& member) { read(json.at(key), member); });
  }
};

}  // namespace

std::optional<TaskResult> read_result(const std::filesystem::path& file) try {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return std::nullopt;
  const Json json = Json::from_cbor(stream);
  if (json.at("radial_result") != kResultVersion) return std::nullopt;
  TaskResult result;
  Stored::read(json, result);
  return result;
} catch (const Json::exception&) {
  return std::nullopt;
}

void write_result(const std::filesystem::path& file, TaskResult result) {
  Json json = Stored::write(result);
  json["radial_result"] = kResultVersion;
  AtomicFile stored(file);
  Json::to_cbor(json, stored.stream());
  stored.commit();
}

}  // namespace radial
