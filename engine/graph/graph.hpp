#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "radial/description.hpp"
#include "radial/learner.hpp"
#include "radial/options.hpp"
#include "radial/run_report.hpp"
#include "radial/source.hpp"

namespace radial {

/// A node in its place.
struct Vertex {
  NodeDescription description;
  std::unique_ptr<Node> node;
  std::vector<OutputPort*> producers;  ///< For each input; null where it is not linked.
  std::vector<const Vertex*> feeders;  ///< The nodes that those ports belong to.
  bool negotiated = false;             ///< It has accepted its inputs' present formats.

  Source* source() const { return dynamic_cast<Source*>(node.get()); }
  Learner* learner() const { return dynamic_cast<Learner*>(node.get()); }
  NodeReport report(bool pictures) const;
};

/// The live nodes of a resolved description: set up, linked, numbered and prepared.
class Graph {
 public:
  /// The learners named in `fitting` observe in place of processing.
  Graph(const Description& resolved, const Options& options,
        const std::set<std::string>& fitting = {});

  /// Producers come first.
  std::vector<Vertex>& vertices() { return vertices_; }
  const std::vector<Vertex>& vertices() const { return vertices_; }
  Vertex& vertex(std::string_view name);
  const std::vector<Link>& links() const { return description_.links; }
  uint32_t slot_count() const { return slot_count_; }

  /// Rejects a node whose results go nowhere.
  void require_sinks() const;

  /// Prepares every node, consumers first. Call it again after a model was fitted.
  void prepare();

  /// Gives one node new settings or learned state, between packets. The others keep what they hold,
  /// such as half a window.
  void revise(NodeDescription description);

  /// Brings changed formats down from the sources. No packet may be under way.
  void negotiate();

 private:
  void add(const NodeDescription& description, const MessageHandler& messages, bool pictures);
  void connect(const Link& link);

  Description description_;
  std::vector<Vertex> vertices_;
  uint32_t slot_count_ = 1;
};

}  // namespace radial
