#pragma once

#include <algorithm>
#include <streambuf>
#include <string>
#include <string_view>
#include <utility>

#include "engine/description/errors.hpp"

namespace radial {

/// Feeds yaml-cpp, and stops it from reading far ahead. Its scanner keeps some 250 bytes for each
/// mark of whatever could still turn out to be a key, and gives no event until it knows.
class MeteredText : public std::streambuf {
 public:
  /// Borrows `text`.
  MeteredText(std::string_view text, std::string file_name)
      : unread_(text),
        file_name_(std::move(file_name)),
        lone_returns_(text.find_first_of(std::string_view("\n\0", 2)) == text.npos) {}

  /// Call it for each value that the parser yields.
  void note_progress() { marks_ = 0; }

 private:
  static constexpr size_t kPieceBytes = 1 << 14;
  static constexpr ptrdiff_t kMaxMarks = 200'000;

  static bool is_mark(char letter) {
    return std::string_view("[]{},:?&*!\"'").find(letter) != std::string_view::npos;
  }

  int_type underflow() override {
    if (unread_.empty()) return traits_type::eof();  // the last piece stays, for putback()
    if (marks_ > kMaxMarks)
      reject({file_name_},
             "more than the limit of 200000 brackets, commas and quotes in one value");
    piece_ = unread_.substr(0, kPieceBytes);
    unread_.remove_prefix(piece_.size());
    if (lone_returns_) std::ranges::replace(piece_, '\r', '\n');
    marks_ += std::ranges::count_if(piece_, is_mark);
    setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
    return traits_type::to_int_type(piece_[0]);
  }

  std::string_view unread_;
  std::string file_name_;
  bool lone_returns_;  // they end lines in YAML, but not in yaml-cpp; UTF-16 is left alone
  std::string piece_;
  ptrdiff_t marks_ = 0;
};

}  // namespace radial
