// What travels over a link: one frame, or a block of rows.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "radial/image.hpp"
#include "radial/symbol.hpp"

namespace radial {

/// Where a row came from, and what is known of it. Its recording is the step's item.
struct Mark {
  int64_t index = 0;  ///< From 0 in its item; a window has its first sample's, a tile its frame's.
  double time = std::numeric_limits<double>::quiet_NaN();  ///< Seconds; NaN if not timed.
  Symbol label;                                            ///< The true class, if known.
  Symbol group;                                            ///< Rows that validation keeps together.
  bool gap = false;  ///< The signal broke off before this row: no window may span it.
};

/// What every block of rows has. A node that makes a row from each row copies it whole.
struct Origins {
  std::vector<Mark> marks;  ///< One a row.
  std::vector<Rect> areas;  ///< One a row if rows come from tiles, in the source frame's pixels.

  size_t rows() const { return marks.size(); }
  void copy_origins(const Origins& other) { *this = other; }
  void clear() {
    marks.clear();
    areas.clear();
  }
};

/// Rows of `width` values each, one row after another.
template <class T>
struct Block : Origins {
  size_t width = 0;
  std::vector<T> values;

  std::span<const T> row(size_t index) const { return {values.data() + index * width, width}; }
  std::span<T> row(size_t index) { return {values.data() + index * width, width}; }
  void clear() {
    Origins::clear();
    values.clear();
  }
};

/// Physical values. NaN is a missing one.
using Reals = Block<double>;

/// Signed integers of the format's `bits`, within +-(2^(bits-1) - 1), or kMissingCode.
using Codes = Block<int16_t>;
inline constexpr int16_t kMissingCode = std::numeric_limits<int16_t>::min();

/// Stretches of a signal, a row each. Overlapping ones share their samples.
struct Windows : Origins {
  struct Span {
    size_t first = 0;   ///< In samples, from the start of `samples`.
    size_t length = 0;  ///< In samples.

    bool operator==(const Span&) const = default;
  };

  size_t width = 0;              ///< Channels.
  std::vector<int16_t> samples;  ///< Codes, channels interleaved.
  std::vector<Span> spans;

  std::span<const int16_t> window(size_t index) const {
    return {samples.data() + spans[index].first * width, spans[index].length * width};
  }
  void clear() {
    Origins::clear();
    samples.clear();
    spans.clear();
  }
};

/// Parts of a picture, a row each.
struct Tiles : Origins {
  Image image;
  std::vector<Rect> rects;  ///< In `image`'s pixels.

  void clear() {
    Origins::clear();
    image = {};
    rects.clear();
  }
};

enum class Status : uint8_t { identified, uncertain, unknown };
std::string_view to_string(Status status);

struct Decision {
  Symbol label;  ///< The best class, whatever the status.
  uint32_t distance = 0;
  Status status = Status::unknown;
  double novelty = 0;  ///< Grows with the row's strangeness; above 1 it is unknown.

  bool operator==(const Decision&) const = default;
};

struct Candidate {
  Symbol label;  ///< Empty where the model has fewer classes than were asked for.
  uint32_t distance = 0;

  bool operator==(const Candidate&) const = default;
};

/// A classifier's answers, a row each.
struct Decisions : Origins {
  std::vector<Decision> answers;
  size_t top = 0;                     ///< Candidates a row; 0 unless they were asked for.
  std::vector<Candidate> candidates;  ///< `top` a row, nearest first.

  void clear() {
    Origins::clear();
    answers.clear();
    candidates.clear();
  }
};

/// In the order of Packet's alternatives.
enum class Kind : uint8_t { image, reals, codes, windows, tiles, decisions };
std::string_view to_string(Kind kind);

using Packet = std::variant<Image, Reals, Codes, Windows, Tiles, Decisions>;

}  // namespace radial
