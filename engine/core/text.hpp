// Pieces that messages and parsers share.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace radial {

/// Decimal, whatever the locale; "010" is ten. Empty unless all of `text` is one finite number.
std::optional<double> parse_number(std::string_view text);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

/// In lower case, with its dot.
inline std::string extension_of(const std::filesystem::path& file) {
  return lower_case(file.extension().native());
}

inline bool has_yaml_extension(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".yaml" || extension == ".yml";
}

template <class Texts>
std::string join(const Texts& texts, std::string_view separator = ", ") {
  std::string joined;
  std::string_view before;
  for (const auto& text : texts) {
    joined.append(before).append(text);
    before = separator;
  }
  return joined;
}

/// A list as a parameter's value: `a,b,c`, where `\,` is a comma within a name.
std::vector<std::string> split_list(std::string_view text);
std::string join_list(std::vector<std::string> names);

/// What follows "unknown ...": "; did you mean 'x'?" if a valid name is near, else the valid names.
std::string suggest(std::string_view given, const std::vector<std::string_view>& valid);

/// The same, for things that have names.
template <class Things, class NameOf>
std::string suggest(std::string_view given, const Things& valid, NameOf name_of) {
  std::vector<std::string_view> names;
  for (const auto& thing : valid) names.emplace_back(std::invoke(name_of, thing));
  return suggest(given, names);
}

/// Throws UsageError if the file cannot be read or holds more than `max_bytes`.
std::string read_text_file(const std::filesystem::path& file, size_t max_bytes);

}  // namespace radial
