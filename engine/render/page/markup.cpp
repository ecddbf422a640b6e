#include "engine/render/page/markup.hpp"

#include <fmt/core.h>

namespace radial::page {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      safe += letter;
    } else {
      safe += fmt::format("&#{};", int{letter});
    }
  }
  return safe;
}

std::string duration(double seconds) {
  constexpr double kRoundsUp = 0.9995;  // to 1 of the larger unit, at three digits
  if (seconds >= 100) return fmt::format("{:.0f} s", seconds);
  for (const char* unit : {"s", "ms", "µs"}) {
    if (seconds >= kRoundsUp) return fmt::format("{:.3g} {}", seconds, unit);
    seconds *= 1000;
  }
  return fmt::format("{:.0f} ns", seconds);
}

std::string tile(std::string_view name, std::string_view value) {
  return fmt::format(R"(<div class="tile"><b>{}</b><span>{}</span></div>)", escaped(value),
                     escaped(name));
}

}  // namespace radial::page
