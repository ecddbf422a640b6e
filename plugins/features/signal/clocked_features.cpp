#include "plugins/features/signal/clocked_features.hpp"

namespace radial::features {

ClockedFeatures::ClockedFeatures(const SignalPlan& plan, uint32_t lanes, hw::sensor::Meter& meter)
    : meter_(meter), channels_(plan.points ? plan.points->dimensions : plan.statistics().channels) {
  if (plan.points) points_.emplace(plan.points->slots, plan.points->dimensions);
  if (plan.chosen != 0) moments_.emplace(plan.chosen, plan.zero);
  for (const SpectrumTables& tables : plan.spectra) {
    const radial_spectrum view = tables.view();
    spectra_.emplace_back(hw::sensor::FilterBank{view.bits, view.bands, view.floor, tables.cosine,
                                                 tables.band, tables.weight},
                          hw::sensor::SpectrumProgram{view.hop, view.steps, view.trim, tables.dct},
                          lanes);
  }
  if (!meter.vcd) return;
  if (moments_) moments_->probe(*meter.vcd);
  for (size_t index = 0; index < spectra_.size(); ++index) {
    spectra_[index].probe(*meter.vcd, "spectrum" + std::to_string(index));
  }
}

template <class Unit>
int32_t* ClockedFeatures::run(Unit& unit, const hw::sensor::WindowPort& port, int32_t* raw) {
  for (unit.start(port); unit.busy();) {
    unit.tick();
    meter_.count_tick();
    if (unit.out().valid) *raw++ = unit.out().data;
  }
  return raw;
}

int32_t* ClockedFeatures::of_window(size_t index, int32_t* raw) {
  const auto [first, length] = windows_[index];
  const hw::sensor::WindowPort port{&rows_[first * channels_], static_cast<uint32_t>(length),
                                    channels_};
  if (moments_) raw = run(*moments_, port, raw);
  for (hw::sensor::SpectrumUnit& unit : spectra_) raw = run(unit, port, raw);
  return raw;
}

int32_t* ClockedFeatures::of_points(std::span<const int16_t> row, int32_t* raw) {
  raw = run(*points_, {row.data(), static_cast<uint32_t>(row.size()) / channels_, channels_}, raw);
  return run(*moments_, points_->window(), raw);
}

int64_t ClockedFeatures::gates() const {
  int64_t gates = (points_ ? points_->gates() : 0) + (moments_ ? moments_->gates() : 0);
  for (const hw::sensor::SpectrumUnit& unit : spectra_) gates += unit.gates();
  return gates;
}

int64_t ClockedFeatures::memory_bytes() const {
  int64_t bytes = points_ ? points_->memory_bytes() : 0;
  for (const hw::sensor::SpectrumUnit& unit : spectra_) bytes += unit.memory_bytes();
  return bytes;
}

}  // namespace radial::features
