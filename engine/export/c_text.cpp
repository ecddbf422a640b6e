#include "engine/export/c_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "embedded/kExportTemplates.hpp"
#include "engine/core/text.hpp"

namespace radial {

std::string c_word(std::string_view text) {
  constexpr size_t kLongestWord = 40;
  std::string word;
  for (const char letter : text) {
    if (word.size() == kLongestWord) break;
    if ((letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
        (letter >= '0' && letter <= '9')) {
      word += letter;
    } else if (!word.empty() && word.back() != '_') {
      word += '_';
    }
  }
  if (word.ends_with('_')) word.pop_back();
  return word;
}

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '?') literal += '\\';
    // Octal, because a hexadecimal escape would swallow the digits after it.
    literal += letter >= ' ' && letter <= '~' ? std::string(1, letter)
                                              : fmt::format("\\{:03o}", uint8_t(letter));
  }
  return literal + '"';
}

std::string c_enumerators(std::string_view prefix, const std::vector<std::string>& texts) {
  std::set<std::string> taken{""};
  std::vector<std::string> names;
  for (const std::string& text : texts) {
    std::string word = upper_case(c_word(text));
    while (!taken.insert(word).second)
      word += fmt::format("{}{}", word.empty() ? "" : "_", names.size());
    names.push_back(fmt::format("{}{}", prefix, word));
  }
  return join(names, ",\n  ");
}

std::string c_wrapped(std::string_view definition) {
  constexpr size_t kWidth = 96;
  if (definition.size() <= kWidth) return std::string(definition);
  size_t length = definition.find('{') + 1;
  std::string wrapped(definition.substr(0, length));
  while (length < definition.size()) {
    definition = trim(definition.substr(length));
    const size_t comma = definition.rfind(',', kWidth - 1);
    length = definition.size() <= kWidth || comma == std::string_view::npos ? definition.size()
                                                                            : comma + 1;
    wrapped.append("\n    ").append(definition.substr(0, length));
  }
  return wrapped;
}

std::string upper_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'a' && letter <= 'z') letter = char(letter - 'a' + 'A');
  }
  return text;
}

std::string fill_template(std::string_view name, const Blanks& blanks) {
  std::string_view rest =
      std::ranges::find(embedded::kExportTemplates, name, &EmbeddedFile::name)->text;
  std::string filled;
  for (size_t open = 0; (open = rest.find("${")) != std::string_view::npos;) {
    const size_t close = rest.find('}', open);
    filled.append(rest.substr(0, open));
    filled.append(blanks.at(std::string(rest.substr(open + 2, close - open - 2))));
    rest.remove_prefix(close + 1);
  }
  return filled.append(rest);
}

}  // namespace radial
