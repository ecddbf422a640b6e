// Rows that stand for parts of a frame: where they lie, and what a mask says of them.
#pragma once

#include <radial/step.hpp>

namespace radial {

/// The classes that a mask gives.
inline constexpr std::string_view kGoodLabel = "good";
inline constexpr std::string_view kDefectLabel = "defect";

/// The mark of a row made from this step's frame.
Mark frame_mark(const Step& step);

/// Takes a rectangle of `image`, which may have been cropped and scaled, back to the source's
/// frame.
Rect area_in_frame(const Step& step, const Image& image, const Rect& rect);

/// Labels each row by its area in an 8-bit grey mask of the frame's size: good if nothing in it is
/// marked, a defect if 2% is, and no label in between, where it only grazes one.
void label_by_mask(const Step& step, const Image& mask, Origins& rows);

}  // namespace radial
