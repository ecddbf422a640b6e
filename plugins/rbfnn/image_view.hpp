#pragma once

#include <radial/image.hpp>

#include "plugins/rbfnn/reference/rbfnn_inputs.h"

namespace radial::rbfnn {

inline rbfnn_image view_of(const Image& grey) {
  return {grey.pixels, grey.width, grey.height, grey.stride};
}

}  // namespace radial::rbfnn
