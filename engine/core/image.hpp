#pragma once

namespace radial {

/// Throws InputError past Image's limits.
void check_image_size(int width, int height);

}  // namespace radial
