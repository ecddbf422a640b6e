#include "plugins/ingest/digitize/sample_model.hpp"

namespace radial::ingest {
namespace {

constexpr std::pair<const char*, double Extent::*> kExtentEntries[] = {
    {"trained_low", &Extent::low}, {"trained_high", &Extent::high}, {"trained_rms", &Extent::rms}};

}  // namespace

Format SampleModel::output(Format given) const {
  given.kind = Kind::codes;
  given.bits = calibration.bits;
  if (rate > 0) given.rate = rate;
  for (size_t channel = 0; channel < calibration.channels(); ++channel) {
    const bool linear = calibration.knee[channel] == RADIAL_ADC_LINEAR;
    given.channels[channel].offset = linear ? calibration.offset[channel] : 0;
    given.channels[channel].step = linear ? 1.0 / calibration.gain[channel] : 0;
  }
  return given;
}

void SampleModel::save(Record& record) const {
  record.put_number("rate", rate);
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
  const size_t count = record.numbers<double>("offset").size();
  model.rate = record.number<double>("rate", {.min = 0});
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
