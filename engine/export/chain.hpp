#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/graph/resolve.hpp"

namespace radial {

/// Recordings, each a block of reals, or pictures. A model runs on each afresh.
using Cases = std::vector<Packet>;

/// The packets on each link of a chain, from its input to its results. A row's mark has the number
/// of its case for an index.
using Trace = std::vector<std::vector<Packet>>;

/// A model outside any pipeline, to be asked about itself and run on cases in memory.
class Chain {
 public:
  Chain(const std::filesystem::path& model, std::span<const std::string> settings);

  /// Loaded, prepared and negotiated. Each feeds the next.
  std::span<const Vertex> nodes() const { return std::span(graph_->vertices()).subspan(first_); }
  const Format& input() const { return input_; }
  const Format& output() const { return output_of(nodes().back()); }
  static const Format& output_of(const Vertex& vertex) {
    return vertex.node->outputs()[0]->format();
  }

  Trace run(const Cases& cases) const;

  /// Runs `source`, and hands over its packets as the model would get them, with columns bound.
  /// The second argument says that a new item has begun. Setting `stop` ends the run early.
  using Receiver = std::function<void(const Packet&, bool)>;
  void read(Description source, const Receiver& receive, std::atomic<bool>* stop = nullptr) const;

 private:
  Resolved fed_by(const Cases& cases) const;

  Resolved resolved_;  // a source, the model's gate if it has one, and its nodes
  size_t first_ = 1;
  Format input_;
  std::optional<Graph> graph_;
};

/// As the model file has it: "rce0".
std::string name_in_model(const Vertex& vertex);

}  // namespace radial
