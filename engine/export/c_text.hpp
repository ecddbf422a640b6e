// Writing C, in which users' text stays text.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace radial {

/// The ASCII letters and digits of `text`, with a '_' for each run of other bytes between them.
std::string c_word(std::string_view text);

/// A literal of exactly those bytes, in plain ASCII, with no trigraph.
std::string c_string(std::string_view text);

/// An enumeration's list: `prefix` and each text in capitals, numbered where two would be alike.
std::string c_enumerators(std::string_view prefix, const std::vector<std::string>& texts);

/// Breaks a long initialiser, which holds no strings, after its commas.
std::string c_wrapped(std::string_view definition);

std::string upper_case(std::string text);

/// Fills in each ${key} of the file of that name in templates/.
using Blanks = std::map<std::string, std::string, std::less<>>;
std::string fill_template(std::string_view name, const Blanks& blanks);

}  // namespace radial
