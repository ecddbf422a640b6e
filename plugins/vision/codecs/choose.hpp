// Which codec a file needs. OpenCV's is loaded when the first file that is no JPEG or PNG turns up.
#pragma once

#include "plugins/vision/codecs/codec.hpp"

namespace radial::vision {

/// By the file's first bytes, since an extension may lie.
const Codec& codec_that_reads(std::string_view file);

/// Null if there is none.
const Codec* codec_that_writes(const std::string& extension);

}  // namespace radial::vision
