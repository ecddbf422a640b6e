#pragma once

#include <radial/exportable.hpp>

#include "plugins/ingest/digitize/calibration.hpp"

namespace radial::ingest {

void converter_c(const Calibration& calibration, CStage& stage);

std::vector<KnowsInputRange::Range> trained_ranges(const Calibration& calibration);

}  // namespace radial::ingest
