#include "plugins/ingest/digitize/export_c.hpp"

#include <radial/c_stage.hpp>

#include "embedded/kConverterC.hpp"

namespace radial::ingest {

void converter_c(const Calibration& calibration, CStage& stage) {
  stage.ship(embedded::kConverterC, "adc.h");
  stage.constant("radial_adc", "adc",
                 CValue::fields({{"limit", calibration.limit()},
                                 {"offset", stage.table("offset", calibration.offset)},
                                 {"gain", stage.table("gain", calibration.gain)},
                                 {"knee", stage.table("knee", calibration.knee)}}));
  stage.run = R"(
  return radial_adc_convert(&$adc, channel, value);)";
  stage.code_bytes = 2400;  // mostly the compiler's double-precision routines
  stage.stack_bytes = 96;
}

std::vector<KnowsInputRange::Range> trained_ranges(const Calibration& calibration) {
  std::vector<KnowsInputRange::Range> ranges;
  for (const Extent& extent : calibration.trained) ranges.push_back({extent.low, extent.high});
  return ranges;
}

}  // namespace radial::ingest
