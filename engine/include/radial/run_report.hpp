#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "radial/description.hpp"
#include "radial/param.hpp"
#include "radial/report.hpp"

namespace radial {

/// What a node said of itself, and what the engine knows of it.
struct NodeReport : Report {
  std::string name;
  std::string type;
  std::optional<Backend> backend;  ///< Empty for a node that runs only on the host.
  double seconds = 0;              ///< Summed over workers; 0 unless Options::timed.

  /// A figure that is a number. Throws Error if the node gave none of that name.
  double number(std::string_view figure) const;
};

/// The nodes that ran on hardware, taken as stages of one chain.
struct ChainReport {
  int64_t gates = 0;  ///< An estimate.
  int64_t memory_bytes = 0;
  double latency_seconds = 0;  ///< From a result's last input to the result.
  std::string limiting_node;   ///< The stage that was busy for longest.
  double highest_rate = 0;     ///< Source rows or frames a second that this stage could hold.
};

struct ItemFailure {
  std::string item;
  std::string message;
};

struct RunReport {
  std::vector<NodeReport> nodes;  ///< In the order in which they run.
  std::vector<Link> links;
  size_t items = 0;  ///< That were begun.
  int64_t rows = 0;  ///< Rows or frames that the leading source gave.
  std::vector<ItemFailure> failures;
  bool interrupted = false;  ///< Stopped before its end. A live source has no end to miss.
  bool used_stdout = false;  ///< A sink wrote its results there.
  double seconds = 0;

  bool succeeded() const { return failures.empty() && !interrupted; }
  /// Throws Error if there is none of that name.
  const NodeReport& node(std::string_view name) const;
  /// Empty if nothing ran on hardware.
  std::optional<ChainReport> chain() const;

  std::string json() const;
};

}  // namespace radial
