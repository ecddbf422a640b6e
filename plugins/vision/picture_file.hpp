#pragma once

#include <filesystem>
#include <radial/image.hpp>

namespace radial::vision {

/// An upright grey or BGR picture that owns its pixels. What is transparent shows as white.
/// Throws InputError, with the path, for a file that is cut short, too large or no picture.
Image read_picture(const std::filesystem::path& file);

/// Whether the file's extension names a format that can be written.
bool can_write_picture(const std::filesystem::path& file);

void write_picture(const Image& image, const std::filesystem::path& file);

}  // namespace radial::vision
