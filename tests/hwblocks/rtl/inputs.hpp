// Real data, in the form that the designs take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "hwblocks/rbfnn/formats.hpp"

namespace radial::rtl {

struct LabelledRow {
  std::vector<uint8_t> bytes;
  uint16_t label = 0;
};

/// The first rows of a CSV file with a header, whose last column is the label. Each feature is
/// stretched over 0 to 255.
std::vector<LabelledRow> read_rows(const std::filesystem::path& table, size_t count);

struct PhotoWindow {
  hw::rbfnn::Sample pixels{};  ///< 3 x 3
  bool edge = false;           ///< by Canny
};

/// Windows from all over a photograph, every other one on an edge.
std::vector<PhotoWindow> read_windows(const std::filesystem::path& photo, size_t count);

}  // namespace radial::rtl
