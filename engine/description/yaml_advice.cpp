#include "engine/description/yaml_advice.hpp"

#include <algorithm>

namespace radial {

std::string_view advice_on_spaces(std::string_view text) {
  if (text.find("\u00A0") == text.npos) return "";
  return "; a no-break space, as in text copied from a page, does not count as a space";
}

std::string_view advice_on(std::string_view text, int position) {
  const size_t at = std::min(size_t(std::max(position, 0)), text.size());
  const size_t start = text.substr(0, at).rfind('\n') + 1;
  const std::string_view so_far = text.substr(0, text.find('\n', at));
  const std::string_view line = so_far.substr(start);
  if (line.substr(0, at - start + 1).find('\t') != line.npos)
    return "; indent with spaces, not tabs";
  if (line.starts_with("```")) return "; leave out the ``` lines";
  if (line.find(": *") != line.npos || line.find(": ${") != line.npos)
    return "; put quotes around a value that starts with * or holds ${...}";
  return advice_on_spaces(so_far);
}

}  // namespace radial
