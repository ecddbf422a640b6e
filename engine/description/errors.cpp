#include "engine/description/errors.hpp"

#include <fmt/core.h>

#include "radial/error.hpp"

namespace radial {

void reject(const Place& place, std::string_view message) {
  if (place.line > 0) {
    throw UsageError(fmt::format("{}:{}:{}: {}", place.file, place.line, place.column, message));
  }
  if (!place.file.empty()) throw UsageError(fmt::format("{}: {}", place.file, message));
  if (place.column > 0)
    throw UsageError(fmt::format("launch line, column {}: {}", place.column, message));
  throw UsageError(std::string(message));
}

}  // namespace radial
