// yaml-cpp's messages speak of its grammar. These name the slips that people make.
#pragma once

#include <string_view>

namespace radial {

/// What to add to a message about `text`, which stopped making sense at the byte `position`.
/// Each starts with "; ", or is empty.
std::string_view advice_on(std::string_view text, int position);
std::string_view advice_on_spaces(std::string_view text);

}  // namespace radial
