#include "plugins/ingest/digitize/sample_model.hpp"

#include <radial/error.hpp>

namespace radial::ingest {
namespace {

constexpr std::pair<const char*, double Extent::*> kExtentEntries[] = {
    {"trained_low", &Extent::low}, {"trained_high", &Extent::high}, {"trained_rms", &Extent::rms}};

}  // namespace

std::vector<std::string> SampleModel::names() const {
  std::vector<std::string> result;
  for (const Channel& channel : input.channels) result.push_back(channel.name);
  return result;
}

Format SampleModel::output(const Format& given) const {
  Format format = given;
  format.kind = Kind::codes;
  format.channels = input.channels;
  format.named = input.named;
  format.bits = calibration.bits;
  if (input.rate > 0) format.rate = input.rate;
  for (size_t channel = 0; channel < calibration.channels(); ++channel) {
    const bool linear = calibration.knee[channel] == RADIAL_ADC_LINEAR;
    format.channels[channel].offset = linear ? calibration.offset[channel] : 0;
    format.channels[channel].step = linear ? 1.0 / calibration.gain[channel] : 0;
  }
  return format;
}

void SampleModel::save(Record& record) const {
  record.put_texts("channels", names());
  record.put_number("named", input.named);
  record.put_number("rate", input.rate);
  record.put_number("bits", calibration.bits);
  record.put_numbers("offset", calibration.offset);
  record.put_numbers("gain", calibration.gain);
  record.put_numbers("knee", calibration.knee);
  for (const auto& [name, member] : kExtentEntries) {
    std::vector<double> values;
    for (const Extent& extent : calibration.trained) values.push_back(extent.*member);
    record.put_numbers(name, values);
  }
}

SampleModel SampleModel::load(const Record& record) {
  SampleModel model;
  for (const std::string& name : record.texts("channels")) model.input.channels.push_back({name});
  const size_t count = model.input.channels.size();
  if (count == 0) throw Error("the model's 'channels' is empty");
  model.input.named = record.number<int>("named", {0, 1}) != 0;
  model.input.rate = record.number<double>("rate", {.min = 0});
  model.calibration = {
      .bits = record.number<int>("bits", {2, 16}),
      .offset = record.numbers<double>("offset", count),
      .gain = record.numbers<float>("gain", count, {.min = std::numeric_limits<float>::min()}),
      .knee = record.numbers<int8_t>("knee", count),
      .trained = std::vector<Extent>(count)};
  for (const auto& [name, member] : kExtentEntries) {
    const std::vector<double> values = record.numbers<double>(name, count);
    for (size_t at = 0; at < count; ++at) model.calibration.trained[at].*member = values[at];
  }
  return model;
}

}  // namespace radial::ingest
