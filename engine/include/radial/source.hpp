// The two ends of a pipeline.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "radial/item.hpp"
#include "radial/node.hpp"

namespace radial {

/// A node with no input and one output. The engine opens each of its items in turn and reads it to
/// its end; training does that once a pass, each time with a fresh node.
class Source : public Node {
 public:
  /// By default one item, named after the node.
  virtual std::vector<Item> items();

  /// Starts an item, and drops whatever is left of the last one.
  virtual void open(const Item& /*item*/) {}

  /// Writes the item's next packet, or none, and returns whether more may follow. A source of rows
  /// sets its output's format first, here or in open(). A source that waits for data returns at
  /// least every 100 ms, so that the run can be stopped.
  virtual bool read(Step& step) = 0;

  /// Runs after read(). With Ordering::any it runs on many workers at once: the place to decode.
  void process(Step& /*step*/) override {}
  void negotiate() final {}

  /// Whether it can be read only once and may never end by itself: a port, a camera, a pipe.
  virtual bool live() const { return false; }

  /// The share of the open item that has been read, if known.
  virtual std::optional<double> progress() const { return std::nullopt; }
};

/// Offered by a node that writes results. Before anything runs, the engine refuses a file that is
/// also an input, or that two items or two nodes would write.
class FileWriter {
 public:
  virtual ~FileWriter() = default;

  /// "-" for standard output; empty if it writes nothing.
  virtual std::filesystem::path file_for(const Item& item) const = 0;
  /// Whether all items go into one file, on purpose.
  virtual bool merges_items() const { return false; }
};

}  // namespace radial
