// Gathers blocks of codes into windows, whatever the blocks' sizes, and gives each its mark.
#pragma once

#include <radial/packet.hpp>

#include "plugins/features/window/cutter.hpp"

namespace radial::features {

struct WindowCounts {
  int64_t windows = 0;
  int64_t mixed = 0;       ///< windows whose label changes
  int64_t short_runs = 0;  ///< runs that gave no window
  size_t longest = 0;      ///< rows in a window
};

/// A gap, or a change of group, ends a run of rows, and no window spans two runs. A window has the
/// mark of its first row, without the label if that changes within it. One that came with no value
/// at all keeps its missing codes.
class Framer {
 public:
  /// A size of 0 makes one window of each run. `cutter` and `counts` must outlive the framer.
  Framer(const radial_window& shape, Cutter& cutter, WindowCounts& counts)
      : shape_(shape), cutter_(cutter), counts_(counts) {}

  bool serves(const radial_window& shape, const Cutter& cutter) const {
    return shape.channels == shape_.channels && shape.size == shape_.size &&
           shape.hop == shape_.hop && &cutter == &cutter_;
  }

  void add(const Codes& codes, Windows& windows);
  void end_run(Windows& windows);
  /// Forgets the run.
  void discard();

 private:
  struct Open {
    size_t first;  ///< its first row in the run
    Mark mark;
    bool mixed = false;
    bool blank = true;  ///< so far
  };

  size_t read_marks(const Codes& codes, size_t from);
  void note_values(std::span<const int16_t> rows);
  void emit(size_t count, size_t length, Windows& windows);
  void hand_over(size_t count, size_t length, Windows& windows);

  radial_window shape_;
  Cutter& cutter_;
  WindowCounts& counts_;
  size_t rows_ = 0;  ///< in the run so far
  size_t next_start_ = 0;
  Symbol label_, group_;
  std::vector<Open> open_;
  std::vector<int16_t> kept_;  ///< the run's latest rows, from the first open window on
};

}  // namespace radial::features
