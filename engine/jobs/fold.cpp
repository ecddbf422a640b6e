#include "engine/jobs/fold.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"
#include "engine/graph/topology.hpp"
#include "engine/plugins/registry.hpp"
#include "engine/train/assemble.hpp"
#include "radial/step.hpp"

namespace radial {
namespace {

constexpr const char* kFoldType = "fold";

// Makes folds alike in size and in their mix of classes, however the data is sorted.
class FoldDealer {
 public:
  explicit FoldDealer(size_t folds) : units_(folds) {}

  /// To the fold with the fewest of the label, then the fewest in all, then the first. A group may
  /// hold any labels, so there size comes first.
  size_t deal(Symbol label, bool is_group = false) {
    std::vector<size_t>& alike = by_label_.try_emplace(label, units_.size()).first->second;
    const auto load = [&](size_t fold) {
      return is_group ? std::pair(units_[fold], alike[fold]) : std::pair(alike[fold], units_[fold]);
    };
    size_t best = 0;
    for (size_t fold = 1; fold < units_.size(); ++fold) {
      if (load(fold) < load(best)) best = fold;
    }
    ++alike[best];
    ++units_[best];
    return best;
  }

  size_t folds_used() const { return units_.size() - size_t(std::ranges::count(units_, 0)); }

 private:
  std::vector<size_t> units_;
  std::unordered_map<Symbol, std::vector<size_t>> by_label_;
};

struct DataShape {
  bool several_items = false;
  bool is_signal = false;  // its rows are samples, to be cut into windows
};

bool reads_signal(const Graph& graph) {
  return std::ranges::any_of(graph.vertices(), [](const Vertex& vertex) {
    return std::ranges::any_of(vertex.node->outputs(), [](const OutputPort* out) {
      return out->wish().use == RowUse::signal;
    });
  });
}

class FoldNode final : public Node, public LeftOutOfModels {
 public:
  FoldNode(const Fold& fold, const DataShape& shape)
      : fold_(fold), shape_(shape), dealer_(size_t(fold.count)) {}

  void process(Step& step) override {
    if (const auto* rows = step.find<Reals>(in_)) return pass_rows(*rows, step);
    if (const auto* rows = step.find<Codes>(in_)) return pass_rows(*rows, step);
    if (!passes({.label = step.item().label, .group = step.item().group}, true)) return;
    step.forward(in_, out_);
    ++rows_;
  }

  void flush(Step& /*step*/) override {
    item_fold_.reset();
    dropped_last_ = false;
  }

  void finish() override {
    if (dealer_.folds_used() == size_t(fold_.count)) return;
    throw UsageError(fmt::format("{} folds need as many groups or recordings; the data has {}",
                                 fold_.count, dealer_.folds_used()));
  }

  void report(Report& report) const override { report.add("rows", rows_); }

 private:
  template <class T>
  void pass_rows(const Block<T>& rows, Step& step) {
    for (size_t row = 0; row < rows.rows(); ++row) {
      const bool dropped = !passes(rows.marks[row], shape_.is_signal);
      const bool follows_dropped = std::exchange(dropped_last_, dropped);
      if (dropped) continue;
      Block<T>& kept = step.write<Block<T>>(out_);
      kept.width = rows.width;
      kept.marks.emplace_back(rows.marks[row]).gap |= follows_dropped && shape_.is_signal;
      kept.values.insert(kept.values.end(), rows.row(row).begin(), rows.row(row).end());
      ++rows_;
    }
  }

  // Neighbouring samples or frames are near copies, so one recording is never dealt out singly.
  size_t fold_of(const Mark& mark, bool is_recording) {
    if (!mark.group.empty()) {
      const auto [known, added] = group_folds_.try_emplace(mark.group);
      if (added) known->second = dealer_.deal(mark.label, true);
      return known->second;
    }
    if (!shape_.several_items && !is_recording) return dealer_.deal(mark.label);
    if (!item_fold_) item_fold_ = dealer_.deal(mark.label);
    return *item_fold_;
  }

  bool passes(const Mark& mark, bool is_recording) {
    return (fold_of(mark, is_recording) == size_t(fold_.index)) == fold_.held_out;
  }

  Input<Packet> in_{this, "in", "All the data"};
  Output<Packet> out_{this, "out", "This side of the split"};

  Fold fold_;
  DataShape shape_;
  FoldDealer dealer_;
  std::unordered_map<Symbol, size_t> group_folds_;
  std::optional<size_t> item_fold_;
  bool dropped_last_ = false;
  int64_t rows_ = 0;
};

std::vector<NodeDescription> sources_of(const Description& description) {
  std::vector<NodeDescription> sources;
  std::ranges::copy_if(description.nodes, std::back_inserter(sources),
                       [](const auto& node) { return declaration_of(node)->inputs().empty(); });
  return sources;
}

std::map<std::string, std::string> source_settings(const NodeDescription& source) {
  std::map<std::string, std::string> settings{{"type", source.type}};
  for (const Setting& setting : source.settings) settings[setting.key] = setting.value;
  return settings;
}

}  // namespace

Description with_fold(Description description, const Fold& fold, const Graph& graph, size_t items) {
  const DataShape shape{items > 1, reads_signal(graph)};
  for (const NodeDescription& source : sources_of(description)) {
    insert_after(description, source.name,
                 {.name = free_name(description, kFoldType),
                  .type = kFoldType,
                  .place = source.place,
                  .make = [=] { return std::make_unique<FoldNode>(fold, shape); }});
  }
  return description;
}

void count_fold_rows(RunReport& report) {
  const auto fold = std::ranges::find(report.nodes, kFoldType, &NodeReport::type);
  if (fold != report.nodes.end()) report.rows = int64_t(fold->number("rows"));
}

void require_same_sources(std::span<const Description> steps) {
  std::optional<NodeDescription> first;
  for (const Description& step : steps) {
    const std::vector<NodeDescription> sources = sources_of(step);
    if (sources.empty()) continue;
    if (!first) first = sources[0];
    if (source_settings(sources[0]) == source_settings(*first)) continue;
    reject(sources[0].place,
           fmt::format("{}: with folds every step reads the same data, so expected the settings "
                       "of '{}' on line {}",
                       sources[0].name, first->name, first->place.line));
  }
}

}  // namespace radial
