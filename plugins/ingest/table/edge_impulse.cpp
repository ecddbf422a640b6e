#include "plugins/ingest/table/edge_impulse.hpp"

#include <fmt/core.h>

#include <cmath>

#include "plugins/ingest/table/document.hpp"
#include "plugins/ingest/table/numbers.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

using Json = nlohmann::json;

class EdgeImpulseReader final : public Reader {
 public:
  EdgeImpulseReader(Document document, std::unique_ptr<Input> input, const Options& options)
      : input_(std::move(input)), rows_(std::move(document.rows)) {
    Json& outline = document.outline;
    Json& payload = outline.contains("payload") ? outline["payload"] : outline;
    const Json& interval = member(payload, "interval_ms");
    const double milliseconds =
        parse_number(interval.is_string() ? interval.get<std::string>() : "")
            .value_or(interval.is_number() ? interval.get<double>() : 0);
    if (milliseconds <= 0 || !std::isnormal(1000 / milliseconds))
      input_->fail(0, "interval_ms should be a positive number");
    schema_ = {
        .format = options.format == TableFormat::cbor ? "Edge Impulse CBOR" : "Edge Impulse JSON",
        .rate = options.rate > 0 ? options.rate : 1000 / milliseconds,
        .timed = true,
        .named_by_label = true};
    choose_channels(sensor_names(member(payload, "sensors")), options);
    if (rows_.count == 0) input_->fail(0, "there are no rows in \"values\"");
  }

  Outcome next(std::span<double> values, RowNotes& notes, Patience /*patience*/) override {
    const bool past = row_ == rows_.count;
    if (past && !rows_.next_width) return Outcome::end;
    if (const size_t found = past ? *rows_.next_width : rows_.width;
        found != schema_.columns.size()) {
      input_->fail(0, fmt::format("row {} has {} values for {} sensors", row_ + 1, found,
                                  schema_.columns.size()));
    }
    for (size_t i = 0; i < values.size(); ++i) values[i] = value_of(sensor_of_[i]);
    notes = {.time = static_cast<double>(row_++) / schema_.rate};
    return Outcome::row;
  }

 private:
  Json& member(Json& object, const char* key) const {
    if (object.contains(key)) return object[key];
    input_->fail(0, fmt::format("expected Edge Impulse's data format, but found no \"{}\"", key));
  }

  std::vector<std::string> sensor_names(Json& sensors) const {
    if (!sensors.is_array() || sensors.size() > kMaxSensors) {
      input_->fail(0, fmt::format("\"sensors\" should be a list of at most {}", kMaxSensors));
    }
    std::vector<std::string> names;
    for (Json& sensor : sensors) {
      const auto* name = member(sensor, "name").get_ptr<const std::string*>();
      if (name == nullptr || trim(*name).empty() || !is_utf8(*name)) {
        input_->fail(0, fmt::format("sensor {} has no name", names.size() + 1));
      }
      names.emplace_back(trim(*name));
    }
    return names;
  }

  void choose_channels(const std::vector<std::string>& names, const Options& options) {
    if (!options.label.empty() || !options.group.empty() || !options.categories.empty()) {
      input_->fail(0,
                   "this format has no column for label=, group= or categories=; see label-from=");
    }
    for (const auto* asked : {&options.columns, &options.ignore}) {
      for (const std::string& name : *asked) {
        if (is_one_of(name, names)) continue;
        input_->fail(0, fmt::format("no sensor is named {}; there are {}", name, listed(names)));
      }
    }
    const auto present = [&](const std::string& name) { return is_one_of(name, names); };
    const bool wish = !options.wanted.empty() && std::ranges::all_of(options.wanted, present);
    for (const std::string& name : names) schema_.columns.push_back({name, "left out"});
    const auto& chosen = !options.columns.empty() ? options.columns : wish ? options.wanted : names;
    for (const std::string& name : chosen) {
      if (is_one_of(name, options.ignore)) continue;
      const auto sensor = std::ranges::find_if(schema_.columns, [&](const Schema::Column& column) {
        return same_word(column.name, name) && column.use != "channel";
      });
      if (sensor == schema_.columns.end()) input_->fail(0, name + " is asked for twice");
      sensor->use = "channel";
      sensor_of_.push_back(static_cast<size_t>(sensor - schema_.columns.begin()));
      schema_.channels.push_back(sensor->name);
    }
    if (sensor_of_.empty()) input_->fail(0, "no sensor is left to be a channel");
  }

  double value_of(size_t sensor) {
    const double value = rows_.cells[row_ * rows_.width + sensor];
    if (!std::isnan(value)) return value;
    const auto stray = rows_.first_stray.find(sensor);
    if (stray != rows_.first_stray.end() && stray->second.row == row_) {
      input_->fail(0, fmt::format("row {} should hold numbers but has {}; see missing=", row_ + 1,
                                  stray->second.found));
    }
    ++tally_.missing_values;
    return kNoValue;
  }

  std::unique_ptr<Input> input_;
  ValueRows rows_;
  std::vector<size_t> sensor_of_;
  size_t row_ = 0;
};

}  // namespace

std::unique_ptr<Reader> read_edge_impulse(std::string_view bytes, std::unique_ptr<Input> input,
                                          const Options& options) {
  Document document = parse_document(bytes, *input, options);
  return std::make_unique<EdgeImpulseReader>(std::move(document), std::move(input), options);
}

}  // namespace radial::table
