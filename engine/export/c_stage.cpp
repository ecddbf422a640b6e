#include "radial/c_stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace radial {
namespace {

// The shortest digits that read back as the same number.
template <class T>
std::string real_literal(T number, std::string_view suffix) {
  if (std::isnan(number)) return "NAN";
  const std::string digits = fmt::format("{}", number);
  const bool looks_whole = digits.find_first_of(".e") == std::string::npos;
  return fmt::format("{}{}{}", digits, looks_whole ? ".0" : "", suffix);
}

size_t place_of_include(const EmbeddedFile& file, std::string_view header) {
  return file.text.find(fmt::format("#include \"{}\"", header));
}

bool implements(const EmbeddedFile& file, std::string_view header) {
  const size_t place = place_of_include(file, header);
  return file.name.ends_with(".c") && place != std::string_view::npos &&
         place == file.text.find("#include");
}

}  // namespace

std::string CValue::literal(int64_t number) { return std::to_string(number); }
std::string CValue::literal(float number) { return real_literal(number, "f"); }
std::string CValue::literal(double number) { return real_literal(number, ""); }

void CValue::append(std::string_view designator, const CValue& item) {
  text.append(text.empty() ? "" : ", ").append(designator).append(item.text);
  byte_sum += item.byte_sum;
  has_address |= item.has_address;
}

CValue CValue::fields(std::initializer_list<std::pair<std::string_view, CValue>> fields) {
  CValue result;
  for (const auto& [name, value] : fields) result.append(fmt::format(".{} = ", name), value);
  result.text = '{' + result.text + '}';
  return result;
}

void CStage::ship(std::span<const EmbeddedFile> files, std::string_view header) {
  ship_file(files, header);
  headers.push_back(sources.find(header)->first);
}

void CStage::ship_file(std::span<const EmbeddedFile> files, std::string_view name) {
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (file == files.end() || !sources.emplace(file->name, file->text).second) return;
  for (const EmbeddedFile& other : files) {
    if (place_of_include(*file, other.name) != std::string_view::npos || implements(other, name))
      ship_file(files, other.name);
  }
}

CValue CStage::table(std::string_view type, std::string_view name, const CValue& list,
                     size_t bytes) {
  if (bytes > 0) constants.push_back({std::string(type), std::string(name), list, bytes, true});
  CValue address;
  address.text = bytes > 0 ? fmt::format("${}", name) : "NULL";
  address.has_address = true;
  return address;
}

void CStage::constant(std::string_view type, std::string_view name, const CValue& value,
                      size_t bytes) {
  constants.push_back({std::string(type), std::string(name), value, bytes, false});
}

}  // namespace radial
