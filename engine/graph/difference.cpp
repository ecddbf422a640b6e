#include "engine/graph/difference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/core/rows.hpp"

namespace radial {
namespace {

using Difference = std::optional<std::string>;

template <class T>
std::string show(const T& number) {
  return fmt::format("{}", number);
}
std::string show(const Rect& rect) {
  return fmt::format("{}x{} at ({}, {})", rect.width, rect.height, rect.x, rect.y);
}
std::string show(const Candidate& candidate) {
  return fmt::format("'{}' at {}", candidate.label.text(), candidate.distance);
}
std::string show(const Decision& decision) {
  return fmt::format("'{}' ({}, distance {}, novelty {})", decision.label.text(),
                     to_string(decision.status), decision.distance, decision.novelty);
}
std::string show(const Mark& mark) {
  return fmt::format("(index {}, time {}, label '{}', group '{}', gap {})", mark.index, mark.time,
                     mark.label.text(), mark.group.text(), mark.gap);
}

template <class T>
bool same(const T& a, const T& b) {
  return a == b;
}
bool same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }
bool same(const Mark& a, const Mark& b) {
  return a.index == b.index && same(a.time, b.time) && a.label == b.label && a.group == b.group &&
         a.gap == b.gap;
}

template <class T>
std::string both(std::string_view where, const T& software, const T& hardware) {
  return fmt::format("{}: software gives {}, hardware gives {}", where, show(software),
                     show(hardware));
}

// `place` turns a position in the lists into words.
template <class Values, class Place>
Difference compare_lists(const Values& a, const Values& b, Place place) {
  if (a.size() != b.size()) return both("the number of values", a.size(), b.size());
  const auto [x, y] =
      std::ranges::mismatch(a, b, [](const auto& p, const auto& q) { return same(p, q); });
  if (x == a.end()) return std::nullopt;
  return both(place(size_t(x - a.begin())), *x, *y);
}

auto row_of(const Origins& rows, size_t per_row = 1) {
  return [&rows, per_row](size_t at) {
    const std::string row = fmt::format("row {}", rows.marks[at / per_row].index);
    return per_row == 1 ? row : fmt::format("{}, column {}", row, at % per_row);
  };
}

Difference compare_content(const Image& a, const Image& b) {
  if (a.width != b.width || a.height != b.height || a.row_bytes() != b.row_bytes()) {
    return both("the picture", Rect{0, 0, a.width, a.height}, Rect{0, 0, b.width, b.height});
  }
  for (int y = 0; y < a.height; ++y) {
    const auto pixel = [&](size_t at) {
      return fmt::format("pixel ({}, {})", at * size_t(a.width) / a.row_bytes(), y);
    };
    if (auto found = compare_lists(std::span(a.row(y), a.row_bytes()),
                                   std::span(b.row(y), b.row_bytes()), pixel))
      return found;
  }
  return std::nullopt;
}

template <class T>
Difference compare_content(const Block<T>& a, const Block<T>& b) {
  return compare_lists(a.values, b.values, row_of(a, a.width));
}

Difference compare_content(const Windows& a, const Windows& b) {
  for (size_t row = 0; row < a.rows(); ++row) {
    const auto sample = [&](size_t at) {
      return fmt::format("{}, sample {}, channel {}", row_of(a)(row), at / a.width, at % a.width);
    };
    if (auto found = compare_lists(a.window(row), b.window(row), sample)) return found;
  }
  return std::nullopt;
}

Difference compare_content(const Tiles& a, const Tiles& b) {
  const Difference found = compare_lists(a.rects, b.rects, row_of(a));
  return found ? found : compare_content(a.image, b.image);
}

Difference compare_content(const Decisions& a, const Decisions& b) {
  const Difference found = compare_lists(a.answers, b.answers, row_of(a));
  return found ? found : compare_lists(a.candidates, b.candidates, row_of(a, a.top));
}

template <class T>
Difference compare_packets(const T& a, const T& b) {
  if constexpr (std::is_base_of_v<Origins, T>) {
    if (auto found = compare_lists(a.marks, b.marks, row_of(a))) return found;
    if (auto found = compare_lists(a.areas, b.areas, row_of(a))) return found;
  }
  return compare_content(a, b);
}

}  // namespace

std::optional<std::string> first_difference(const Packet* software, const Packet* hardware) {
  const size_t software_rows = count_rows(software);
  const size_t hardware_rows = count_rows(hardware);
  if (software_rows != hardware_rows)
    return both("the number of rows or frames", software_rows, hardware_rows);
  if (software_rows == 0) return std::nullopt;
  if (software->index() != hardware->index()) {
    return both("the kind", to_string(Kind(software->index())), to_string(Kind(hardware->index())));
  }
  return std::visit(
      [&]<class T>(const T& packet) { return compare_packets(packet, std::get<T>(*hardware)); },
      *software);
}

}  // namespace radial
