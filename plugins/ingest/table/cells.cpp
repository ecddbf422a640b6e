#include "plugins/ingest/table/cells.hpp"

#include <algorithm>
#include <utility>

#include "plugins/ingest/table/stamps.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {

std::string_view CellCursor::text() {
  if (!stamp_.empty()) return std::exchange(stamp_, {});
  while (at_ != end_ && (*at_ == ' ' || (*at_ == '\t' && dialect_.delimiter != '\t'))) ++at_;
  std::string_view cell;
  if (at_ == end_ || (*at_ != '"' && *at_ != dialect_.quote) || !take_quoted(cell)) {
    cell = {at_, find_delimiter(at_)};
    pass(at_ + cell.size());
  }
  return trim(cell);
}

const char* CellCursor::find_delimiter(const char* from) const {
  return dialect_.delimiter == ' ' ? std::find_if(from, end_, is_blank)
                                   : std::find(from, end_, dialect_.delimiter);
}

// False if the quotes do not enclose the whole cell, which makes them part of its text.
bool CellCursor::take_quoted(std::string_view& cell) {
  const char quote = *at_;
  const char* close = std::find(at_ + 1, end_, quote);
  bool doubled = false;
  for (; end_ - close > 1 && close[1] == quote; doubled = true)
    close = std::find(close + 2, end_, quote);
  if (close == end_) return false;
  const char* stop = find_delimiter(close + 1);
  if (!std::all_of(close + 1, stop, is_blank)) return false;
  cell = {at_ + 1, close};
  if (doubled) {
    std::string& plain = unescaped_.emplace_front();
    for (size_t i = 0; i < cell.size(); i += cell[i] == quote ? 2 : 1) plain += cell[i];
    cell = plain;
  }
  pass(stop);
  return true;
}

// "12/25/2023 16:36:31 26.69", the Arduino IDE's "16:36:31.204 -> 26.69", or "[16:36:31] 26.69".
void CellCursor::split_off_stamp() {
  std::string_view rest(at_, end_);
  const bool bracketed = rest.starts_with('[');
  if (bracketed) rest.remove_prefix(1);
  const auto stamp = leading_stamp(rest);
  if (!stamp) return;
  const std::string_view text = rest.substr(0, stamp->length);
  rest.remove_prefix(stamp->length);
  if (!rest.starts_with(bracketed ? ']' : ' ')) return;
  rest = trim(rest.substr(1));
  if (rest.starts_with("->")) rest.remove_prefix(2);
  if (rest.empty() || rest.starts_with(dialect_.delimiter)) return;
  stamp_ = text;
  at_ = rest.data();
}

}  // namespace radial::table
