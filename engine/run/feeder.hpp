#pragma once

#include <atomic>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/run/carrier.hpp"

namespace radial {

/// Reads a graph's sources, item by item. The first source leads, and each other one gives its
/// item of the same name, packet for packet.
class Feeder {
 public:
  Feeder(Graph& graph, const Options& options);

  const std::vector<Item>& items() const { return feeds_[0].items; }
  std::vector<std::filesystem::path> input_files() const;
  /// The files that are read for an item: its own, and its partners in the other sources.
  std::vector<std::filesystem::path> files_of(const Item& lead) const;
  uint32_t lead_slot() const { return feeds_[0].out->slot(); }

  /// Leaves out the items for which `skip` holds. Call it before the first step.
  void skip_items(const std::function<bool(const Item&)>& skip);

  /// Starts the next step in `carrier`. Returns false when there is none.
  bool next(Carrier& carrier);

  /// Whether a source's format changed since this was last asked.
  bool take_format_change();

  /// Makes the next step the last of its item, with nothing read.
  void cut_item() { cut_ = true; }
  /// Once exhausted, or after a halt between items, gives the only item again as a new recording.
  void repeat();
  bool in_item() const { return in_item_; }
  bool exhausted() const { return !in_item_ && next_item_ == items().size(); }

  /// These two may be called from another worker.
  void abandon(const Item& item) { abandoned_.store(&item, std::memory_order_relaxed); }
  void halt() { halted_.store(true, std::memory_order_relaxed); }

  size_t items_begun() const { return next_item_; }
  size_t position(const Item& item) const { return size_t(&item - items().data()); }
  /// Whether a stop request left input unread.
  bool interrupted() const { return stopped_ && !feeds_[0].source->live(); }

 private:
  struct Feed {
    Source* source;
    OutputPort* out;
    size_t index;  // in the graph
    bool in_sequence;
    std::vector<Item> items;
    std::unordered_multimap<std::string_view, const Item*> by_name;
    bool more = false;
  };

  bool must_stop();
  void open(Feed& feed, const Item& lead) const;
  void read(Feed& feed, Carrier& carrier) const;

  const Options& options_;
  std::vector<Feed> feeds_;
  size_t next_item_ = 0;
  int64_t next_number_ = 0;
  bool in_item_ = false;
  bool cut_ = false;
  bool stopped_ = false;
  std::atomic<const Item*> abandoned_ = nullptr;
  std::atomic<bool> halted_ = false;
};

}  // namespace radial
