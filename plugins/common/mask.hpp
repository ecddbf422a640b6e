// Masks as people save them: 0/1 or 0/255, light on dark or dark on light, or in shades of grey.
#pragma once

#include <cstdint>
#include <radial/image.hpp>
#include <vector>

namespace radial {

/// Whether most of an 8-bit grey image is light, so that its marks are the dark pixels.
bool has_light_background(const Image& grey);

/// Tells a mask's marked pixels from its background: those that differ from it by more than a
/// tenth of the strongest mark. That keeps a line drawn by one person in nine, and drops the
/// ringing of a good JPEG.
class MaskReader {
 public:
  explicit MaskReader(const Image& grey);

  bool marked(uint8_t pixel) const { return (pixel ^ background_) > faint_; }

 private:
  uint8_t background_;  // 0 or 255
  uint8_t faint_ = 0;
};

/// Of a map of zeros and ones in packed rows: sets each pixel within `radius` of a set one.
void dilate(const std::vector<uint8_t>& map, int width, int radius, std::vector<uint8_t>& wide);

}  // namespace radial
