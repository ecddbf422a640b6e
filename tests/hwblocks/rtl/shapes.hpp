// The shapes that CMakeLists.txt has Verilator build. The odd ones have sizes that are no powers of
// two, and the choices that the paper's designs do not make.
#pragma once

#include "hwblocks/rbfnn/formats.hpp"
#include "hwblocks/rce/ports.hpp"

namespace radial::rtl {

constexpr hw::rce::Shape kPaperChip{.units = 12};
constexpr hw::rce::Shape kWideChip{.units = 8, .bytes = 4, .lanes = 4, .features = 64};
constexpr hw::rce::Shape kOddChip{
    .units = 5, .bytes = 7, .lanes = 3, .features = 11, .metric = hw::rce::Metric::l1};

constexpr hw::rbfnn::Shape kPaperNetwork{};
constexpr hw::rbfnn::Shape kOddNetwork{.inputs = 3, .units = 5, .frame_bits = 4};
constexpr hw::rbfnn::Shape kOddKMeans{.inputs = 2, .units = 3};
constexpr int kOddLanes = 3;

}  // namespace radial::rtl
