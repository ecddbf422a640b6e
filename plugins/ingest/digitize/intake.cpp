#include "plugins/ingest/digitize/intake.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <radial/error.hpp>

namespace radial::ingest {
namespace {

std::string in_lower_case(std::string name) {
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return name;
}

std::vector<size_t> find_columns(const Format& given, const Format& wanted) {
  if (std::ranges::equal(given.channels, wanted.channels, {}, &Channel::name, &Channel::name)) {
    return {};
  }
  if (!given.named || !wanted.named) {
    if (given.channels.size() == wanted.channels.size()) return {};
    throw InputError(fmt::format("expected {} channels, found {}; choose them with columns=",
                                 wanted.channels.size(), given.channels.size()));
  }
  std::map<std::string, size_t> exact;
  std::multimap<std::string, size_t> folded;
  for (size_t column = 0; column < given.channels.size(); ++column) {
    exact.emplace(given.channels[column].name, column);
    folded.emplace(in_lower_case(given.channels[column].name), column);
  }
  std::vector<size_t> columns;
  for (const Channel& channel : wanted.channels) {
    if (exact.contains(channel.name)) {
      columns.push_back(exact[channel.name]);
    } else if (folded.count(in_lower_case(channel.name)) == 1) {
      columns.push_back(folded.find(in_lower_case(channel.name))->second);
    } else {
      throw InputError(fmt::format("the column '{}' is missing; rename the columns with columns=",
                                   channel.name));
    }
  }
  return columns;
}

}  // namespace

Intake::Intake(const Format& given, const Format& wanted)
    : columns_(find_columns(given, wanted)), given_rate_(given.rate) {
  bound_.width = resampled_.width = wanted.channels.size();
  if (given.rate == 0 || wanted.rate == 0) return;
  const double ratio = std::max(given.rate / wanted.rate, wanted.rate / given.rate);
  if (ratio >= Resampler::kMaxRatio * (1 - kRateTolerance)) {
    throw InputError(fmt::format(
        "expected samples at about {:g} Hz, found {:g} Hz; if the time column misleads, give rate=",
        wanted.rate, given.rate));
  }
  if (ratio > 1 + kRateTolerance) resampler_.emplace(resampled_.width, given.rate, wanted.rate);
}

const Reals& Intake::bind(const Reals& rows) {
  if (columns_.empty()) return rows;
  bound_.clear();
  bound_.copy_origins(rows);
  for (size_t row = 0; row < rows.rows(); ++row) {
    for (const size_t column : columns_) bound_.values.push_back(rows.row(row)[column]);
  }
  return bound_;
}

const Reals& Intake::take(const Reals& rows) {
  const Reals& bound = bind(rows);
  if (!resampler_) return bound;
  resampled_.clear();
  for (size_t from = 0, to = 0; from < bound.rows(); from = to) {
    if (bound.marks[from].gap) end_run();
    do {
      marks_.push_back(bound.marks[to++]);
    } while (to < bound.rows() && !bound.marks[to].gap);
    resampler_->push({bound.row(from).data(), (to - from) * bound.width}, output_);
    collect();
    for (; first_mark_ < resampler_->first_needed(); ++first_mark_) marks_.pop_front();
  }
  return resampled_;
}

const Reals& Intake::finish() {
  resampled_.clear();
  if (resampler_) end_run();
  return resampled_;
}

void Intake::end_run() {
  resampler_->finish(output_);
  collect();
  marks_.clear();
  first_mark_ = 0;
}

/// A new row takes the mark of the input row nearest to it, with its own time.
void Intake::collect() {
  for (const double position : output_.positions) {
    const int64_t nearest = std::llround(position);
    Mark mark = marks_[static_cast<size_t>(nearest - first_mark_)];
    mark.time += (position - static_cast<double>(nearest)) / given_rate_;
    mark.gap = mark.gap && position == 0;
    resampled_.marks.push_back(mark);
  }
  resampled_.values.insert(resampled_.values.end(), output_.values.begin(), output_.values.end());
  output_.positions.clear();
  output_.values.clear();
}

}  // namespace radial::ingest
