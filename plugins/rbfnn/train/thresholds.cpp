#include "plugins/rbfnn/train/thresholds.hpp"

#include <algorithm>
#include <set>

#include "plugins/rbfnn/detect/bounds.hpp"
#include "plugins/rbfnn/detect/detector.hpp"
#include "plugins/rbfnn/train/marks.hpp"

namespace radial::rbfnn {
namespace {

double count_both(const Raster& first, const Raster& second) {
  uint32_t count = 0;
  for (size_t i = 0; i < first.bytes.size(); ++i) count += first.bytes[i] & second.bytes[i] & 1;
  return count;
}

class Judge {
 public:
  Judge(ExampleView examples, int tolerance) : examples_(examples), tolerance_(tolerance) {
    for (const Example& example : examples) {
      near_marks_.push_back(widen(example.marks, tolerance));
      marks_ += count_both(example.marks, example.marks);
    }
  }

  double f1(const rbfnn_model& model) {
    const Detector detector(model);
    double edges = 0;
    double right_edges = 0;
    double found_marks = 0;
    for (size_t i = 0; i < examples_.size(); ++i) {
      const Example& example = examples_[i];
      Raster map(example.grey.width, example.grey.height);
      detector.detect(example.grey.view(), {map.bytes.data(), map.width}, scratch_);
      edges += count_both(map, map);
      right_edges += count_both(map, near_marks_[i]);
      if (tolerance_ > 0) map = widen(map, tolerance_);
      found_marks += count_both(map, example.marks);
    }
    return right_edges == 0 ? 0 : 2 / (edges / right_edges + marks_ / found_marks);
  }

 private:
  ExampleView examples_;
  int tolerance_;
  std::vector<Raster> near_marks_;
  double marks_ = 0;
  Detector::Scratch scratch_;
};

}  // namespace

double tune_thresholds(ExampleView examples, int tolerance, int first_step, rbfnn_model& model) {
  Judge judge(examples, tolerance);
  const int lowest = std::min(flat_strength(model) + 1, 255);
  std::set<std::pair<int, int>> tried;
  double best = -1;
  const auto improves = [&](int low_step, int high_step) {
    rbfnn_model trial = model;
    trial.low = uint8_t(std::clamp(model.low + low_step, lowest, 255));
    trial.high = uint8_t(std::clamp<int>(model.high + high_step, trial.low, 255));
    if (best == 1 || !tried.emplace(trial.low, trial.high).second) return false;
    const double f1 = judge.f1(trial);
    if (f1 <= best) return false;
    best = f1;
    model = trial;
    return true;
  };

  // Thresholds above every strength find nothing, and no short step would show the way down.
  improves(0, 0);
  if (best == 0) improves(-255, -255);
  for (int step = first_step; step > 0; step /= 2) {
    while (improves(0, -step) || improves(0, step) || improves(-step, 0) || improves(step, 0) ||
           improves(-step, -step) || improves(-step, step)) {
    }
  }
  return best;
}

}  // namespace radial::rbfnn
