#include "engine/run/feeder.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/messages.hpp"
#include "engine/graph/blame.hpp"
#include "engine/graph/wiring.hpp"
#include "engine/run/stopwatch.hpp"

namespace radial {

Feeder::Feeder(Graph& graph, const Options& options) : options_(options) {
  for (size_t index = 0; index < graph.vertices().size(); ++index) {
    Source* source = graph.vertices()[index].source();
    if (source == nullptr) continue;
    if (source->outputs().size() != 1)
      throw Error(fmt::format("{}: a source must have one output", source->name()));
    feeds_.push_back({source, source->outputs()[0], index,
                      source->ordering() == Ordering::in_sequence,
                      as_node(source->name(), [&] { return source->items(); })});
  }
  if (feeds_.empty()) throw UsageError("the pipeline has no source");

  for (Feed& feed : feeds_) {
    if (feed.out->kinds == bit(Kind::image) && !feed.out->has_format()) feed.out->set_format({});
    for (size_t index = 0; index < feed.items.size(); ++index) {
      feed.items[index].index = index;
      if (&feed == feeds_.data()) continue;
      // One file on each side is a pair, whatever the two are called.
      const bool only_pair = feed.items.size() == 1 && items().size() == 1;
      feed.by_name.emplace((only_pair ? items() : feed.items)[index].name, &feed.items[index]);
    }
  }
}

std::vector<std::filesystem::path> Feeder::input_files() const {
  std::vector<std::filesystem::path> files;
  for (const Feed& feed : feeds_) {
    for (const Item& item : feed.items) {
      if (!item.path.empty()) files.push_back(item.path);
    }
  }
  return files;
}

std::vector<std::filesystem::path> Feeder::files_of(const Item& lead) const {
  std::vector<std::filesystem::path> files{lead.path};
  for (const Feed& feed : feeds_) {
    const auto [first, last] = feed.by_name.equal_range(lead.name);
    for (auto partner = first; partner != last; ++partner) files.push_back(partner->second->path);
  }
  return files;
}

void Feeder::skip_items(const std::function<bool(const Item&)>& skip) {
  std::erase_if(feeds_[0].items, skip);
}

bool Feeder::must_stop() {
  stopped_ |= stop_requested(options_);
  return stopped_ || halted_.load(std::memory_order_relaxed);
}

void Feeder::open(Feed& feed, const Item& lead) const {
  feed.more = true;
  if (&feed == feeds_.data()) return feed.source->open(lead);

  const size_t matches = feed.by_name.count(lead.name);
  if (matches != 1) {
    throw InputError(fmt::format("expected one item named '{}' to go with {}'s, found {}",
                                 lead.name, feeds_[0].source->name(),
                                 matches == 0 ? "none" : "several"));
  }
  feed.source->open(*feed.by_name.find(lead.name)->second);
}

void Feeder::read(Feed& feed, Carrier& carrier) const {
  const Stopwatch stopwatch(options_.timed ? &carrier.seconds[feed.index] : nullptr);
  try {
    if (!in_item_) open(feed, carrier.step.item());
    if (!feed.more) return;
    feed.more = feed.source->read(carrier.step);
    carrier.mark_read(feed.index);
    if (feed.in_sequence) feed.source->process(carrier.step);
    if (carrier.packet(feed.out->slot()) != nullptr && !feed.out->has_format()) {
      throw Error("wrote a packet before it set its output's format");
    }
  } catch (...) {
    carrier.fail(blame(feed.source->name()));
  }
}

bool Feeder::next(Carrier& carrier) {
  if (exhausted()) return false;
  const bool stopping = must_stop();
  if (!in_item_) {
    if (stopping) return false;
    ++next_item_;
    next_number_ = 0;
  }
  const Item& item = items()[next_item_ - 1];
  carrier.begin(item, next_number_);

  const bool cut =
      std::exchange(cut_, false) || stopping || abandoned_.load(std::memory_order_relaxed) == &item;
  for (Feed& feed : feeds_) {
    if (!cut && !carrier.step.failed()) read(feed, carrier);
  }
  const Feed& lead = feeds_[0];
  // A live source's empty polls are no frames.
  if (!lead.in_sequence || carrier.packet(lead_slot()) != nullptr) ++next_number_;
  in_item_ = !cut && lead.more && !carrier.step.failed();
  if (!in_item_) carrier.end_item();
  if (options_.progress) carrier.item_share = in_item_ ? lead.source->progress() : 1.0;
  return true;
}

void Feeder::repeat() {
  ++feeds_[0].items[0].index;
  next_item_ = 0;
  halted_ = false;
}

bool Feeder::take_format_change() {
  bool changed = false;
  for (const Feed& feed : feeds_) changed |= Wiring::take_format_change(*feed.out);
  return changed;
}

}  // namespace radial
