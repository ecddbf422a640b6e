#include "engine/description/variables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "radial/param.hpp"

namespace radial {
namespace {

constexpr size_t kMaxSubstitutions = 100;  // in one value; a variable that holds itself ends here
constexpr size_t kMaxValueBytes = 1 << 16;
constexpr size_t kMaxVariables = 1000;

std::string value_text(const Yaml::Entry& entry) {
  if (!entry.value.is_list()) return entry.value.text(entry.key);
  Names parts;
  for (const Yaml& part : entry.value.list(entry.key)) parts.push_back(part.text(entry.key));
  return join_list(parts);
}

}  // namespace

Variables::Variables(const Yaml* declared, std::filesystem::path folder)
    : folder_(std::move(folder)) {
  if (declared == nullptr) return;
  for (const Yaml::Entry& entry : declared->map("vars")) {
    if (variables_.size() == kMaxVariables) {
      reject(entry.place, fmt::format("more than the limit of {} variables", kMaxVariables));
    }
    variables_.push_back({entry.key});
    if (!entry.value.is_null()) variables_.back().value = value_text(entry);
  }
}

size_t Variables::index_of(std::string_view name, const Place& place) const {
  const auto found = std::ranges::find(variables_, name, &Variable::name);
  if (found != variables_.end()) return size_t(found - variables_.begin());
  reject(place,
         fmt::format("unknown variable '{}'{}", name, suggest(name, variables_, &Variable::name)));
}

void Variables::assign(const Setting& setting) {
  Variable& variable = variables_[index_of(setting.key, setting.place)];
  variable.value = setting.value;
  variable.assigned = true;
}

void Variables::define(const Setting& setting) {
  std::erase_if(variables_, [&](const Variable& known) { return known.name == setting.key; });
  variables_.push_back({setting.key, setting.value, setting.folder.empty()});
}

std::optional<Setting> Variables::find(const Yaml& map, std::string_view key) const {
  const Yaml* value = map.find(key);
  if (value == nullptr) return std::nullopt;
  return setting({std::string(key), value->place(), *value});
}

void Variables::expand(std::string_view text, const Place& place, Expansion& result) const {
  for (size_t open = 0; (open = text.find("${")) != std::string_view::npos;) {
    const size_t close = text.find('}', open);
    if (close == std::string_view::npos) reject(place, "expected '}' after '${'");
    if (++result.substitutions > kMaxSubstitutions) {
      reject(place, fmt::format("more than {} substitutions; does a variable hold itself?",
                                kMaxSubstitutions));
    }
    result.text += text.substr(0, open);
    const Variable& variable = variables_[index_of(text.substr(open + 2, close - open - 2), place)];
    if (!variable.value) {
      reject(place,
             fmt::format("'{0}' has no value; give it one with --set {0}=VALUE", variable.name));
    }
    if (variable.assigned) {
      result.starts_assigned |= result.text.empty();
      result.text += *variable.value;
    } else {
      expand(*variable.value, place, result);
    }
    text.remove_prefix(close + 1);
  }
  result.text += text;
  if (result.text.size() > kMaxValueBytes) reject(place, "a value longer than the limit of 64 KiB");
}

Setting Variables::setting(const Yaml::Entry& entry) const {
  Expansion expansion;
  expand(value_text(entry), entry.place, expansion);
  return {entry.key, std::move(expansion.text), entry.place,
          expansion.starts_assigned ? Path() : folder_};
}

}  // namespace radial
