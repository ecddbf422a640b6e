#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <radial/plugin.hpp>

#include "plugins/common/areas.hpp"

namespace radial::output {

/// About one good tile in a hundred is `unknown`, so a frame is not failed for a few that barely
/// are.
class Verdict final : public Node {
  Input<Decisions> in_{this, "in", "The decisions on a frame's tiles"};
  Output<Decisions> out_{this, "out",
                         "One for the frame: the good class, or what is wrong, at its worst tile"};
  Param<std::string> good_{this, "good", std::nullopt,
                           "The class of good tiles; by default `good`, or a model's only class"};
  Param<double> novelty_{this, "novelty", 1.5, "One tile this novel fails the frame", {.min = 1}};
  Param<double> share_{this,
                       "share",
                       0.2,
                       "More than this share of unknown tiles fails the frame",
                       {.min = 0, .max = 1}};
  Param<int> tolerate_{
      this, "tolerate", 0, "Tiles of another class that a good frame may have", {.min = 0}};

  const Symbol defect_{kDefectLabel};
  Symbol good_class_;
  int64_t frames_ = 0;
  int64_t failed_ = 0;

  void negotiate() override {
    Format format = in_.format();
    std::vector<Symbol>& classes = format.classes;
    good_class_ = !good_.given() && classes.size() == 1
                      ? classes[0]
                      : Symbol(good_.optional().value_or(std::string(kGoodLabel)));
    if (std::ranges::count(classes, good_class_) == 0) {
      throw UsageError(fmt::format("the model has no class '{}'; name the good one with good=",
                                   good_class_.text()));
    }
    if (std::ranges::count(classes, defect_) == 0) classes.push_back(defect_);
    format.top = 0;
    out_.set_format(std::move(format));
  }

  // The row that fails the frame, and the name of the fault.
  std::optional<std::pair<size_t, Symbol>> fault(const std::vector<Decision>& tiles,
                                                 size_t most_novel) const {
    std::map<Symbol, std::vector<size_t>> others;
    size_t other_tiles = 0;
    size_t unknown_tiles = 0;
    for (size_t row = 0; row < tiles.size(); ++row) {
      unknown_tiles += size_t{tiles[row].status == Status::unknown};
      if (tiles[row].label == good_class_) continue;
      others[tiles[row].label].push_back(row);
      ++other_tiles;
    }
    if (other_tiles > size_t(*tolerate_)) {
      const auto commonest = std::ranges::max_element(
          others, {}, [](const auto& entry) { return entry.second.size(); });
      return std::pair(commonest->second[0], commonest->first);
    }
    const bool strange = tiles[most_novel].novelty >= *novelty_ ||
                         double(unknown_tiles) > *share_ * double(tiles.size());
    return strange ? std::optional(std::pair(most_novel, defect_)) : std::nullopt;
  }

  void process(Step& step) override {
    const Decisions& tiles = step.read(in_);
    if (tiles.rows() == 0) return;
    if (tiles.areas.empty())
      throw UsageError("expected decisions on the tiles of a picture; `vote` steadies other rows");
    const auto most_novel = size_t(std::ranges::max_element(tiles.answers, {}, &Decision::novelty) -
                                   tiles.answers.begin());
    const auto found = fault(tiles.answers, most_novel);
    const auto [row, label] = found.value_or(std::pair(most_novel, good_class_));

    Decisions& frame = step.write(out_);
    frame.marks = {frame_mark(step)};
    frame.areas = {tiles.areas[row]};
    frame.answers = {
        {label, tiles.answers[row].distance, Status::identified, tiles.answers[row].novelty}};
    ++frames_;
    failed_ += int64_t{found.has_value()};
  }

  void report(Report& report) const override {
    report.add("frames", frames_);
    report.add("failed", failed_);
  }
};

RADIAL_NODE(Verdict, "verdict", "Passes or fails a frame by the decisions on its tiles");

}  // namespace radial::output
