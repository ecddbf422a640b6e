#include "plugins/rbfnn/train/lessons.hpp"

#include "plugins/common/row_sample.hpp"
#include "plugins/rbfnn/train/marks.hpp"

namespace radial::rbfnn {
namespace {

constexpr size_t kLessons = size_t{1} << 18;
constexpr size_t kLessonsOfAKind = size_t{1} << 14;

/// Adds `count` lessons, with repeats if it must, so that a few images teach as long as many.
void pour(std::span<const Lesson> kept, size_t count, std::vector<Lesson>& lessons) {
  for (size_t i = 0; i < count && !kept.empty(); ++i) lessons.push_back(kept[i % kept.size()]);
}

/// A grey that the photos lack would be far from every centre, and so be taken for an edge.
void add_flat_windows(std::vector<Lesson>& lessons) {
  for (size_t i = 0; i < kLessons / 4; ++i) lessons.emplace_back().inputs.fill(uint8_t(i));
}

}  // namespace

std::vector<Lesson> draw_lessons(const rbfnn_front& front, ExampleView examples, int tolerance,
                                 uint64_t seed) {
  const bool gradient = front.stage == RBFNN_GRADIENT;
  const size_t each = gradient ? kLessonsOfAKind : kLessons;
  Random random(seed);
  std::vector kinds(gradient ? 3 : 1, RowSample<Lesson>(1, each));
  for (const Example& example : examples) {
    const Raster near = widen(example.marks, front.stage == RBFNN_PIXELS ? 0 : tolerance);
    scan_rows(front, example.grey.view(), [&](const rbfnn_scan& scan, int y) {
      for (int x = 0; x < near.width; ++x) {
        Lesson lesson;
        if (rbfnn_scan_inputs(&scan, x, lesson.inputs.data()) == 0) continue;
        const bool off_ridge = gradient && (lesson.inputs[1] == 0 || lesson.inputs[2] == 0);
        lesson.edge = near.row(y)[x] != 0 && (!off_ridge || tolerance == 0);
        kinds[!gradient || lesson.edge ? 0 : off_ridge ? 1 : 2].offer({&lesson, 1}, random);
      }
    });
  }

  std::vector<Lesson> lessons;
  for (const RowSample<Lesson>& kind : kinds) pour(kind.values(), each, lessons);
  if (front.stage == RBFNN_PIXELS) add_flat_windows(lessons);
  shuffle_portably(lessons, random);
  return lessons;
}

}  // namespace radial::rbfnn
