#pragma once

#include <string_view>

namespace radial {

/// A text file that the build compiled in.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

}  // namespace radial
