#pragma once

#include <radial/image.hpp>

namespace radial::vision {

/// A BGRA picture as it shows over white, in BGR; any other as it is. Of white strokes on a clear
/// layer, which would vanish, it gives the alpha as grey.
Image opaque(const Image& image);

}  // namespace radial::vision
