#include "plugins/features/window/framer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <radial/error.hpp>

namespace radial::features {
namespace {

/// Counts the marks before the next gap, or change of label or group. Sound has a mark for each
/// sample, so they are first passed over in batches, with one vector compare for both symbols.
size_t count_alike(std::span<const Mark> marks) {
  using Symbols = uintptr_t __attribute__((vector_size(2 * sizeof(Symbol))));
  const auto symbols = [](const Mark& mark) {
    static_assert(offsetof(Mark, group) == offsetof(Mark, label) + sizeof(Symbol));
    Symbols both;
    std::memcpy(&both, reinterpret_cast<const char*>(&mark) + offsetof(Mark, label), sizeof both);
    return both;
  };
  const auto alike = [first = symbols(marks[0]), symbols](auto batch) {
    Symbols changes{};
    bool gap = false;
    for (const Mark& mark : batch) {
      changes |= symbols(mark) ^ first;
      gap |= mark.gap;
    }
    return (changes[0] | changes[1]) == 0 && !gap;
  };
  constexpr size_t kBatch = 16;
  auto rest = marks.subspan(1);
  while (rest.size() >= kBatch && alike(rest.first<kBatch>())) rest = rest.subspan(kBatch);
  while (!rest.empty() && alike(rest.first<1>())) rest = rest.subspan(1);
  return marks.size() - rest.size();
}

}  // namespace

void Framer::add(const Codes& codes, Windows& windows) {
  for (size_t from = 0; from < codes.rows();) {
    if (codes.marks[from].gap || codes.marks[from].group != group_) end_run(windows);
    if (rows_ == 0) cutter_.restart(shape_);
    const size_t to = read_marks(codes, from);
    if (shape_.size == 0 && rows_ > RADIAL_MAX_SAMPLES) {
      throw InputError(fmt::format("a whole recording may have {} samples; give size= or seconds=",
                                   RADIAL_MAX_SAMPLES));
    }
    const std::span<const int16_t> rows(codes.row(from).data(), (to - from) * codes.width);
    note_values(rows);
    kept_.insert(kept_.end(), rows.begin(), rows.end());
    emit(cutter_.push(std::span(kept_).last(rows.size())), shape_.size, windows);
    from = to;
  }
}

/// Opens the windows that start in the rows from `from` on that are marked alike. Returns their
/// end.
size_t Framer::read_marks(const Codes& codes, size_t from) {
  const auto first = codes.marks.begin() + static_cast<ptrdiff_t>(from);
  if (first->label != label_) {
    for (auto open = open_.rbegin(); open != open_.rend() && !open->mixed; ++open)
      open->mixed = true;
  }
  label_ = first->label;
  group_ = first->group;
  const size_t count = count_alike({first, codes.marks.end()});
  for (; next_start_ < rows_ + count;
       next_start_ = shape_.size ? next_start_ + shape_.hop : SIZE_MAX) {
    open_.push_back({next_start_, codes.marks[from + next_start_ - rows_]});
  }
  rows_ += count;
  return from + count;
}

/// Notes which open windows have a value among the run's latest `rows`.
void Framer::note_values(std::span<const int16_t> rows) {
  const size_t width = shape_.channels;
  const size_t start = rows_ - rows.size() / width;
  for (auto open = open_.rbegin(); open != open_.rend() && open->blank; ++open) {
    const size_t from = std::max(open->first, start);
    const size_t to = shape_.size == 0 ? rows_ : std::min(open->first + shape_.size, rows_);
    open->blank = radial_is_blank(&rows[(from - start) * width], (to - from) * width) != 0;
  }
}

/// Windows share their rows, but blank ones cannot share those that were filled in.
void Framer::emit(size_t count, size_t length, Windows& windows) {
  do {
    const auto ready = std::span(open_).first(count);
    const bool blank = count > 0 && ready[0].blank;
    const size_t alike = std::ranges::find(ready, !blank, &Open::blank) - ready.begin();
    const size_t place = windows.samples.size();
    hand_over(alike, length, windows);
    if (blank) std::ranges::fill(std::span(windows.samples).subspan(place), kMissingCode);
    count -= alike;
  } while (count > 0);
}

/// Hands over the first `count` open windows, and forgets the rows that no other needs.
void Framer::hand_over(size_t count, size_t length, Windows& windows) {
  const size_t width = windows.width = shape_.channels;
  const auto kept_from = [&](size_t row) {
    return kept_.end() - static_cast<ptrdiff_t>((rows_ - row) * width);
  };
  if (count > 0) {
    const size_t first = open_.front().first;
    const size_t place = windows.samples.size() / width;
    windows.samples.insert(windows.samples.end(), kept_from(first),
                           kept_from(open_[count - 1].first + length));
    counts_.windows += static_cast<int64_t>(count);
    counts_.longest = std::max(counts_.longest, length);
    for (Open& open : std::span(open_).first(count)) {
      if (open.mixed) open.mark.label = {};
      counts_.mixed += open.mixed;
      windows.marks.push_back(open.mark);
      windows.spans.push_back({place + open.first - first, length});
    }
    open_.erase(open_.begin(), open_.begin() + static_cast<ptrdiff_t>(count));
  }
  kept_.erase(kept_.begin(), kept_from(open_.empty() ? rows_ : open_.front().first));
}

void Framer::end_run(Windows& windows) {
  if (rows_ == 0) return;
  if (shape_.size == 0) emit(1, rows_, windows);
  counts_.short_runs += rows_ < shape_.size;
  discard();
}

void Framer::discard() {
  rows_ = next_start_ = 0;
  open_.clear();
  kept_.clear();
}

}  // namespace radial::features
