#include "engine/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <fstream>
#include <numeric>

#include "radial/error.hpp"

namespace radial {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = costs[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t replace = diagonal + size_t{letter != b[j]};
      diagonal = costs[j + 1];
      costs[j + 1] = std::min({replace, costs[j] + 1, diagonal + 1});
    }
  }
  return costs.back();
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = char(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string> split_list(std::string_view text) {
  if (trim(text).empty()) return {};
  std::vector<std::string> names(1);
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("\\,")) {
      names.back() += text[++i];
    } else if (text[i] == ',') {
      names.emplace_back();
    } else {
      names.back() += text[i];
    }
  }
  for (std::string& name : names) name = std::string(trim(name));
  return names;
}

std::string join_list(std::vector<std::string> names) {
  for (std::string& name : names) {
    for (size_t at = 0; (at = name.find(',', at)) != std::string::npos; at += 2)
      name.insert(at, 1, '\\');
  }
  return join(names, ",");
}

std::string suggest(std::string_view given, const std::vector<std::string_view>& valid) {
  if (valid.empty()) return "; there are none";
  constexpr size_t kLongestName = 64;
  const std::string typed = lower_case(given.substr(0, kLongestName));
  const auto distance = [&](std::string_view name) {
    return edit_distance(typed, lower_case(name.substr(0, kLongestName)));
  };
  const std::string_view nearest = std::ranges::min(valid, {}, distance);
  if (distance(nearest) <= std::max<size_t>(2, typed.size() / 3)) {
    return fmt::format("; did you mean '{}'?", nearest);
  }
  constexpr size_t kMostListed = 32;
  if (valid.size() > kMostListed) return fmt::format("; the nearest is '{}'", nearest);
  return fmt::format("; expected one of {}", join(valid));
}

std::string read_text_file(const std::filesystem::path& file, size_t max_bytes) {
  std::ifstream stream(file, std::ios::binary);
  std::string text;
  std::array<char, 1 << 14> piece;
  while (stream && text.size() <= max_bytes) {
    stream.read(piece.data(), piece.size());
    text.append(piece.data(), size_t(stream.gcount()));
  }
  if (text.size() > max_bytes) {
    throw UsageError(
        fmt::format("{}: larger than the limit of {} MiB", file.string(), max_bytes >> 20));
  }
  if (!stream.eof()) {
    throw UsageError(
        fmt::format("cannot read {}: {}", file.string(), std::generic_category().message(errno)));
  }
  return text;
}

}  // namespace radial
