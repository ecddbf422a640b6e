#pragma once

#include <radial/description.hpp>
#include <string>

namespace radial::gst {

/// What radialfilter's `pipeline` property means, from an appsrc to appsinks. It may be a launch
/// line, a YAML description or a model; either end may be left out.
Description describe_filter(const std::string& text);

}  // namespace radial::gst
