// Marks: 1 where the teacher wants an edge, 0 elsewhere.
#pragma once

#include <radial/image.hpp>

#include "plugins/rbfnn/train/raster.hpp"

namespace radial::rbfnn {

/// `mask` is 8-bit grey.
Raster read_marks(const Image& mask);

/// Whether the marks are mostly filled regions, not lines.
bool marks_are_filled(const Raster& marks);

/// 1 within `radius` pixels of a mark, as the crow flies.
Raster widen(const Raster& marks, int radius);

}  // namespace radial::rbfnn
