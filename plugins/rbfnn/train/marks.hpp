// Marks: 1 where the teacher wants an edge, 0 elsewhere.
#pragma once

#include "plugins/rbfnn/train/raster.hpp"

namespace radial::rbfnn {

/// Reads a mask however it was saved. Its median value is the background. With a few levels (0 and
/// 1, black on white, shares of annotators) every other value is a mark; with many (soft brushes,
/// JPEG) a value is one if it lies at least half as far from the background as the farthest.
Raster read_marks(const rbfnn_image& mask);

/// Whether the marks are mostly filled regions, not lines.
bool marks_are_filled(const Raster& marks);

/// 1 within `radius` pixels of a mark, as the crow flies.
Raster widen(const Raster& marks, int radius);

}  // namespace radial::rbfnn
