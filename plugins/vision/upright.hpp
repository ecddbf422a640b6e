#pragma once

#include <radial/image.hpp>
#include <string_view>

namespace radial::vision {

/// A grey or BGR picture, turned and mirrored as its EXIF data, from the TIFF header on, asks.
Image upright(const Image& image, std::string_view exif);

}  // namespace radial::vision
