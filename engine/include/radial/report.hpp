// What a node says about its work. The engine renders it as text, JSON or a page.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace radial {

using Cell = std::variant<int64_t, double, std::string>;

struct Figure {
  std::string name;  ///< snake_case: it is the key in JSON.
  Cell value;
  std::string unit;
};

struct Table {
  std::string name;
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
  bool matrix = false;  ///< Counts, with each row's name in its first cell: a confusion matrix.
};

struct Picture {
  std::string name;
  std::vector<uint8_t> png;
};

/// What a node's hardware took. The engine sums these into the figures of the whole chain.
struct HardwareCost {
  int64_t cycles = 0;  ///< Ticks spent on the run, leaving out waits for the next sample.
  double clock_hz = 0;
  int64_t latency_cycles = 0;  ///< From a result's last input to the result, at worst.
  int64_t gates = 0;           ///< An estimate.
  int64_t memory_bytes = 0;
};

struct Report {
  std::vector<Figure> figures;
  std::vector<Table> tables;
  std::vector<Picture> pictures;
  std::optional<HardwareCost> hardware;
  /// Lines that the command line prints at the end. For a score or a training result, not for
  /// routine counts.
  std::vector<std::string> summary;
  /// Set by the engine when the pictures will be shown; encode none otherwise.
  bool wants_pictures = false;

  template <std::integral T>
  void add(std::string name, T value, std::string unit = {}) {
    figures.push_back({std::move(name), static_cast<int64_t>(value), std::move(unit)});
  }
  void add(std::string name, double value, std::string unit = {}) {
    figures.push_back({std::move(name), value, std::move(unit)});
  }
  void add(std::string name, std::string text) {
    figures.push_back({std::move(name), std::move(text), {}});
  }
};

}  // namespace radial
