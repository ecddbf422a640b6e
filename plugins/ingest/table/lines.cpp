#include "plugins/ingest/table/lines.hpp"

#include <fmt/core.h>

#include <utility>

#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

constexpr size_t kChunkBytes = size_t{64} << 10;
constexpr size_t kMaxLinesInCell = 32;
constexpr std::string_view kByteOrderMark = "\uFEFF";

// A quote opens a cell only at the cell's start, so the one in `5" disk` opens nothing.
bool ends_between_quotes(std::string_view text) {
  constexpr std::string_view kDelimiters = ",;\t|";
  for (size_t at = text.find('"'); at != text.npos; at = text.find('"', at + 1)) {
    const size_t before = at == 0 ? text.npos : text.find_last_not_of(' ', at - 1);
    if (before != text.npos && kDelimiters.find(text[before]) == text.npos) continue;
    at = text.find('"', at + 1);
    while (at != text.npos && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
    if (at == text.npos) return true;
  }
  return false;
}

}  // namespace

LineReader::LineReader(std::unique_ptr<Input> input, const Options& options)
    : input_(std::move(input)),
      live_(input_->live()),
      encoding_(options.encoding),
      garbled_(options.drop_broken),
      chunk_(kChunkBytes) {}

bool LineReader::next(Line& line) {
  do {
    size_t length = unread().find('\n');
    if (length == std::string_view::npos) length = line_length(unread().size());
    if (unread().empty()) return false;
    line.number = ++lines_read_;
    if (has_quotes_ && !garbled_) length = quoted_length(length);
    line.text = unread().substr(0, length);
    line.ended = length < unread().size();
    position_ += length + (line.ended ? 1 : 0);
    if (line.text.ends_with('\r')) line.text.remove_suffix(1);
    if (line.text.starts_with(kByteOrderMark)) line.text.remove_prefix(kByteOrderMark.size());
  } while (std::ranges::all_of(line.text, is_blank));
  return true;
}

bool LineReader::wait_for_line(Patience patience) {
  using Clock = std::chrono::steady_clock;
  const auto holds_line = [&] {
    return exhausted_ || unread().size() > kMaxLineBytes ||
           unread().find('\n', unread().find_first_not_of(" \t\r\n")) != std::string_view::npos;
  };
  if (holds_line()) return true;
  const auto deadline = Clock::now() + patience;
  while (input_->wait(patience)) {
    fill();
    if (holds_line()) return true;
    patience = std::chrono::ceil<Patience>(deadline - Clock::now());
    if (patience.count() < 0) break;
  }
  return false;
}

bool LineReader::finished() const {
  return unread().find_first_not_of(" \t\r\n,;") == std::string_view::npos;
}

void LineReader::rewind() {
  position_ = 0;
  lines_read_ = 0;
}

void LineReader::start_over() {
  rewind();
  keeping_ = false;
}

std::unique_ptr<LineReader> LineReader::reopen(const Options& options) const {
  auto input = input_->reopen();
  if (!input) return nullptr;
  auto lines = std::make_unique<LineReader>(std::move(input), options);
  lines->start_over();
  return lines;
}

// The distance to the first line end at or after `known`, or to the end of the input.
size_t LineReader::line_length(size_t known) {
  while (true) {
    if (const size_t end = unread().find('\n', known); end != std::string_view::npos) return end;
    known = unread().size();
    if (known > kMaxLineBytes) {
      if (garbled_) return known;
      input_->fail(lines_read_ + 1, fmt::format("a line is over {} MB long", kMaxLineBytes >> 20));
    }
    if (!fill()) return known;
  }
}

// A quote that is not closed soon is a stray one, and joins no lines.
size_t LineReader::quoted_length(size_t length) {
  size_t joined = length;
  for (size_t breaks = 0; breaks < kMaxLinesInCell; ++breaks) {
    if (!ends_between_quotes(unread().substr(0, joined))) {
      lines_read_ += breaks;
      return joined;
    }
    if (joined == unread().size()) break;
    joined = line_length(joined + 1);
  }
  return length;
}

bool LineReader::fill() {
  if (exhausted_) return false;
  if (!keeping_) text_.erase(0, std::exchange(position_, 0));
  const size_t count = input_->read(chunk_);
  exhausted_ = count == 0;
  if (!exhausted_) append({chunk_.data(), count});
  return !exhausted_;
}

void LineReader::append(std::string_view bytes) {
  if (!std::exchange(started_, true)) {
    const bool marked = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (encoding_.empty() && marked && !garbled_) encoding_ = "UTF-16";
    if (!encoding_.empty()) decoder_.emplace(encoding_);
  }
  const size_t from = text_.size();
  if (!decoder_) {
    text_ += bytes;
  } else if (!decoder_->decode(bytes, text_)) {
    input_->fail(lines_read_ + 1 + static_cast<size_t>(std::ranges::count(unread(), '\n')),
                 fmt::format("this is not {} text; set encoding=", encoding_));
  }
  unify_line_ends(from);
  has_quotes_ = has_quotes_ || text_.find('"', from) != text_.npos;
}

// A lone CR becomes LF, so that finding a line is one search. CR LF stays as it is.
void LineReader::unify_line_ends(size_t from) {
  if (from == text_.size()) return;
  if (after_return_ && text_[from] == '\n') text_.erase(from, 1);
  after_return_ = text_.ends_with('\r');
  for (size_t at = text_.find('\r', from); at != text_.npos; at = text_.find('\r', at + 1)) {
    if (text_[at + 1] != '\n') text_[at] = '\n';
  }
}

}  // namespace radial::table
