#include <fmt/core.h>

#include <map>
#include <mutex>
#include <radial/plugin.hpp>

#include "plugins/common/areas.hpp"
#include "plugins/common/grey.hpp"
#include "plugins/output/score/class_score.hpp"
#include "plugins/output/score/edge_score.hpp"
#include "plugins/output/score/thumbnail.hpp"

namespace radial::output {

class Score : public Node {
 public:
  void negotiate() override {
    const bool edges = in_.format().kind == Kind::image;
    if (edges && !target_.linked()) {
      throw UsageError(fmt::format(
          "edge maps need a truth to be scored against; link it with: ... ! {}.target", name()));
    }
    wants_labels_ = !edges;
    classes_.expect(in_.format().classes);
  }

  Ordering ordering() const override {
    return target_.linked() ? Ordering::any : Ordering::in_sequence;
  }

  void process(Step& step) override {
    const Image* truth = step.find(target_);
    if (truth == nullptr && target_.linked()) throw InputError("this frame has no target");
    const Decisions* decisions = step.find<Decisions>(in_);
    if (decisions == nullptr) return score_edges(step, step.read<Image>(in_), *truth);
    if (truth == nullptr) return classes_.add(*decisions);

    Decisions tiles = *decisions;
    label_by_mask(step, step.scratch<Scratch>(*this).target.grey(*truth), tiles);
    const std::lock_guard lock(mutex_);
    classes_.add(tiles);
  }

  void finish() override {
    if (wants_labels_ && classes_.labelled() == 0) {
      throw Error(
          classes_.unlabelled() == 0
              ? "no row came to be scored"
              : "no row had a label to score against; give the source label= or label-from=");
    }
    if (const auto warning = classes_.strange_labels()) warn(*warning);
  }

  void report(Report& report) const override {
    classes_.report(report);
    edges_.report(report);
    for (const auto& [item, pictures] : pictures_)
      report.pictures.insert(report.pictures.end(), pictures.begin(), pictures.end());
  }

 private:
  static constexpr size_t kItemsPictured = 4;

  struct Scratch {
    PixelConverter result;
    PixelConverter target;
    PixelConverter frame;
    EdgeMatcher matcher;
  };

  void score_edges(Step& step, const Image& found, const Image& truth) {
    if (found.width != truth.width || found.height != truth.height) {
      throw InputError(fmt::format("expected a target of {}x{}, found {}x{}", found.width,
                                   found.height, truth.width, truth.height));
    }
    Scratch& scratch = step.scratch<Scratch>(*this);
    const Image result = scratch.result.grey(found);
    const Image target = scratch.target.grey(truth);
    const EdgeCounts counts = scratch.matcher.match(result, target, *tolerance_);

    std::vector<Picture> pictures;
    if (wants_pictures() && step.item().index < kItemsPictured && step.number() == 0) {
      const auto keep = [&](std::string_view role, const Image& grey) {
        pictures.push_back({fmt::format("{}: {}", step.item().name, role), thumbnail_png(grey)});
      };
      if (step.frame() != nullptr) keep("input", scratch.frame.grey(*step.frame()));
      keep("teacher", target);
      keep("result", result);
    }
    const std::lock_guard lock(mutex_);
    edges_ += counts;
    if (!pictures.empty()) pictures_[step.item().index] = std::move(pictures);
  }

  Input<Decisions, Image> in_{this, "in", "Decisions on labelled rows, or an edge map"};
  Input<Image> target_{this, "target", "The true edges, or a mask of defects that labels tiles",
                       Need::optional};
  Param<int> tolerance_{this,
                        "tolerance",
                        0,
                        "How far an edge may lie from a true one and still count",
                        {.min = 0, .max = 16, .unit = "pixels"}};

  bool wants_labels_ = false;
  ClassScore classes_;
  std::mutex mutex_;
  EdgeCounts edges_;
  std::map<size_t, std::vector<Picture>> pictures_;  // by item
};

RADIAL_NODE(Score, "score", "Measures accuracy against labels, or F1 and NMSE against true edges");

}  // namespace radial::output
