#include "plugins/rbfnn/train/lessons.hpp"

#include "plugins/rbfnn/train/marks.hpp"

namespace radial::rbfnn {
namespace {

constexpr size_t kLessons = size_t{1} << 18;
constexpr size_t kLessonsOfAKind = size_t{1} << 14;

class Reservoir {
 public:
  explicit Reservoir(size_t capacity) : capacity_(capacity) {}

  void offer(const Lesson& lesson, std::mt19937_64& random) {
    if (offered_++ < capacity_) {
      kept_.push_back(lesson);
    } else if (const uint64_t slot = random() % offered_; slot < capacity_) {
      kept_[slot] = lesson;
    }
  }

  /// Fills its whole capacity, with repeats if it must, so that a few images teach as long as many.
  void pour_into(std::vector<Lesson>& lessons) const {
    for (size_t i = 0; i < capacity_ && !kept_.empty(); ++i) {
      lessons.push_back(kept_[i % kept_.size()]);
    }
  }

 private:
  size_t capacity_;
  uint64_t offered_ = 0;
  std::vector<Lesson> kept_;
};

/// A grey that the photos lack would be far from every centre, and so be taken for an edge.
void add_flat_windows(std::vector<Lesson>& lessons) {
  for (size_t i = 0; i < kLessons / 4; ++i) lessons.emplace_back().inputs.fill(uint8_t(i));
}

}  // namespace

std::vector<Lesson> draw_lessons(const rbfnn_front& front, ExampleView examples, int tolerance,
                                 uint64_t seed) {
  const bool gradient = front.stage == RBFNN_GRADIENT;
  std::mt19937_64 random(seed);
  std::vector<Reservoir> kinds(gradient ? 3 : 1, Reservoir(gradient ? kLessonsOfAKind : kLessons));
  for (const Example& example : examples) {
    const Raster near = widen(example.marks, front.stage == RBFNN_PIXELS ? 0 : tolerance);
    scan_rows(front, example.grey.view(), [&](const rbfnn_scan& scan, int y) {
      for (int x = 0; x < near.width; ++x) {
        Lesson lesson;
        if (rbfnn_scan_inputs(&scan, x, lesson.inputs.data()) == 0) continue;
        const bool off_ridge = gradient && (lesson.inputs[1] == 0 || lesson.inputs[2] == 0);
        lesson.edge = near.row(y)[x] != 0 && (!off_ridge || tolerance == 0);
        kinds[!gradient || lesson.edge ? 0 : off_ridge ? 1 : 2].offer(lesson, random);
      }
    });
  }

  std::vector<Lesson> lessons;
  for (const Reservoir& kind : kinds) kind.pour_into(lessons);
  if (front.stage == RBFNN_PIXELS) add_flat_windows(lessons);
  // std::shuffle would give another order, and so another model, with another standard library.
  for (size_t i = lessons.size(); i > 1; --i) std::swap(lessons[i - 1], lessons[random() % i]);
  return lessons;
}

}  // namespace radial::rbfnn
