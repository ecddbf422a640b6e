#include "engine/nodes/model_node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "engine/core/text.hpp"
#include "radial/step.hpp"

namespace radial {
namespace {

std::vector<std::string> channel_names(const Format& format) {
  std::vector<std::string> names;
  for (const Channel& channel : format.channels) names.push_back(channel.name);
  return names;
}

Kind kind_named(std::string_view name) {
  for (uint8_t index = 0; index < std::variant_size_v<Packet>; ++index) {
    if (to_string(Kind{index}) == name) return Kind{index};
  }
  throw Error(fmt::format("the model takes '{}', which is no kind of packet", name));
}

// Finds columns by their exact name, or else by their name in any letter case.
class ColumnFinder {
 public:
  explicit ColumnFinder(const Format& format) : names_(channel_names(format)) {
    for (size_t column = 0; column < names_.size(); ++column) {
      by_lower_case_.emplace(lower_case(names_[column]), column);
    }
  }

  size_t find(const std::string& name) const {
    const auto [first, last] = by_lower_case_.equal_range(lower_case(name));
    std::vector<size_t> exact;
    for (auto match = first; match != last; ++match) {
      if (names_[match->second] == name) exact.push_back(match->second);
    }
    if (exact.size() == 1) return exact[0];
    if (first == last) {
      throw InputError(
          fmt::format("the model needs the column '{}', which the data lacks{}", name, nearby()));
    }
    if (std::next(first) != last)
      throw InputError(fmt::format("several columns could be the model's '{}'", name));
    return first->second;
  }

 private:
  std::string nearby() const {
    constexpr size_t kMostListed = 12;
    const std::span listed(names_.data(), std::min(names_.size(), kMostListed));
    return fmt::format(" (it has {}{}); the source's columns= renames them", join(listed),
                       listed.size() < names_.size() ? ", ..." : "");
  }

  std::vector<std::string> names_;
  std::unordered_multimap<std::string, size_t> by_lower_case_;
};

}  // namespace

void ModelNode::prepare() {
  Wish wish = out_.wish();
  if (expected_ && expected_->kind == Kind::reals) {
    wish.channels = channel_names(*expected_);
    wish.rate = expected_->rate;
  }
  in_.wish_for(std::move(wish));
}

std::vector<size_t> ModelNode::bind(const Format& found) const {
  std::vector<size_t> columns(expected_->channels.size());
  if (expected_->named && found.named) {
    const ColumnFinder finder(found);
    std::ranges::transform(expected_->channels, columns.begin(),
                           [&](const Channel& channel) { return finder.find(channel.name); });
  } else if (found.channels.size() == columns.size()) {
    std::iota(columns.begin(), columns.end(), size_t{0});
  } else {
    throw InputError(fmt::format(
        "expected {} channels, found {}, and with no header they cannot be matched by name; the "
        "source's columns= or ignore= settles it",
        columns.size(), found.channels.size()));
  }
  return columns;
}

void ModelNode::negotiate() {
  const Format& found = in_.format();
  if (!expected_) expected_ = found;
  if (found.kind != expected_->kind) {
    throw UsageError(fmt::format("the model was trained on {}, and is given {}",
                                 to_string(expected_->kind), to_string(found.kind)));
  }
  Format bound = found;
  columns_.clear();
  if (found.kind == Kind::reals) {
    columns_ = bind(found);
    bound.named = expected_->named;
    bound.channels.resize(columns_.size());
    for (size_t i = 0; i < columns_.size(); ++i) {
      bound.channels[i] = found.channels[columns_[i]];
      bound.channels[i].name = expected_->channels[i].name;
    }
    if (columns_.size() == found.channels.size() && std::ranges::is_sorted(columns_))
      columns_.clear();
  }
  out_.set_format(std::move(bound));
}

void ModelNode::process(Step& step) {
  if (columns_.empty()) return step.forward(in_, out_);
  const Reals& given = step.read<Reals>(in_);
  Reals& bound = step.write<Reals>(out_);
  bound.copy_origins(given);
  bound.width = columns_.size();
  bound.values.resize(given.rows() * bound.width);
  double* next = bound.values.data();
  for (size_t row = 0; row < given.rows(); ++row) {
    const std::span<const double> values = given.row(row);
    for (const size_t column : columns_) *next++ = values[column];
  }
}

void ModelNode::save(Record& record) const {
  if (!expected_) return;
  record.put_texts("kind", {std::string(to_string(expected_->kind))});
  if (expected_->kind != Kind::reals) return;
  record.put_texts("channels", channel_names(*expected_));
  record.put_number("named", expected_->named);
  record.put_number("rate", expected_->rate);
}

void ModelNode::load(const Record& record) {
  expected_ = Format{.kind = kind_named(record.texts("kind", 1)[0])};
  if (expected_->kind != Kind::reals) return;
  for (const std::string& channel : record.texts("channels"))
    expected_->channels.push_back({channel});
  expected_->named = record.number<int>("named", {0, 1}) == 1;
  expected_->rate = record.number<double>("rate", {.min = 0});
}

void ModelNode::report(Report& report) const {
  if (!expected_) return;
  report.add("input", std::string(to_string(expected_->kind)));
  if (expected_->kind != Kind::reals) return;
  report.add("channels", join(channel_names(*expected_)));
  if (expected_->rate > 0) report.add("rate", expected_->rate, "Hz");
}

}  // namespace radial
