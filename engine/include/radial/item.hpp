#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "radial/symbol.hpp"

namespace radial {

/// A unit of input that succeeds or fails as one: a photo, a recording, a stream.
struct Item {
  /// For a file, its path below the folder that was searched, without the extension. Two sources
  /// are joined by it.
  std::string name;
  std::filesystem::path path;  ///< Empty if it is no file.
  Symbol label;                ///< Set where the whole item has one class.
  Symbol group;
  size_t index = 0;  ///< Its place among the source's items; the engine sets it.
};

}  // namespace radial
