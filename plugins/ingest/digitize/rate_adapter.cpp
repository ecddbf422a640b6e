#include "plugins/ingest/digitize/rate_adapter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <radial/error.hpp>

namespace radial::ingest {

bool RateAdapter::needed(double given_rate, double wanted_rate) {
  if (given_rate == 0 || wanted_rate == 0) return false;
  // Slowing down is cheap. Speeding up multiplies the rows, and adds nothing to what they say.
  if (given_rate > 10'000 * wanted_rate || wanted_rate > 32 * given_rate) {
    throw InputError(
        fmt::format("expected samples at about {:g} Hz, found {:g} Hz; if the times mislead, give "
                    "the source rate=",
                    wanted_rate, given_rate));
  }
  return std::abs(given_rate / wanted_rate - 1) > 0.02;
}

RateAdapter::RateAdapter(size_t channels, double given_rate, double wanted_rate)
    : given_rate_(given_rate), resampler_(channels, given_rate, wanted_rate) {
  resampled_.width = channels;
}

const Reals& RateAdapter::take(const Reals& rows) {
  resampled_.clear();
  for (size_t from = 0, to = 0; from < rows.rows(); from = to) {
    if (!continues_run(rows.marks[from])) end_run();
    group_ = rows.marks[from].group;
    for (++to; to < rows.rows() && continues_run(rows.marks[to]);) ++to;
    marks_.insert(marks_.end(), rows.marks.data() + from, rows.marks.data() + to);
    resampler_.push({rows.row(from).data(), (to - from) * rows.width}, output_);
    collect();
    marks_.erase(marks_.begin(), marks_.begin() + (resampler_.first_needed() - first_mark_));
    first_mark_ = resampler_.first_needed();
  }
  return resampled_;
}

const Reals& RateAdapter::finish() {
  resampled_.clear();
  end_run();
  return resampled_;
}

void RateAdapter::end_run() {
  resampler_.finish(output_);
  collect();
  marks_.clear();
  first_mark_ = 0;
}

/// A new row takes the mark of the input row nearest to it, with its own time.
void RateAdapter::collect() {
  for (const auto [nearest, offset] : output_.origins) {
    Mark& mark = resampled_.marks.emplace_back(marks_[static_cast<size_t>(nearest - first_mark_)]);
    mark.time += offset / given_rate_;
    mark.gap = mark.gap && nearest == 0 && offset == 0;
  }
  resampled_.values.insert(resampled_.values.end(), output_.values.begin(), output_.values.end());
  output_.origins.clear();
  output_.values.clear();
}

}  // namespace radial::ingest
