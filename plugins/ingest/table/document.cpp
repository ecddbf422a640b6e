#include "plugins/ingest/table/document.hpp"

#include <fmt/core.h>

#include <cmath>
#include <iterator>

#include "plugins/ingest/table/numbers.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

using Json = nlohmann::json;

constexpr int kDeepest = 32;  // The CBOR parser recurses.
constexpr size_t kMostOutlineValues = 100'000;
constexpr size_t kUnknownSize = ~size_t{0};  // What a file says of a size is not trusted.

class RowCollector {
 public:
  RowCollector(ValueRows& rows, const Options& options) : rows_(rows), missing_(options.missing) {}

  void start_over() {
    rows_ = {};
    width_ = 0;
  }

  void add(Json&& cell) {
    if (rows_.next_width || width_++ >= kMaxSensors) return;
    std::optional<double> value;
    if (cell.is_number()) value = cell.get<double>();
    const auto* text = cell.get_ptr<const std::string*>();
    if (text != nullptr) value = parse_number(trim(*text));
    const bool sound = value && std::isfinite(*value) && !missing_.has(*value);
    rows_.cells.push_back(sound ? *value : kNoValue);
    if (value || cell.is_null() || (text != nullptr && missing_.has(*text))) return;
    if (rows_.first_stray.contains(width_ - 1)) return;
    rows_.first_stray[width_ - 1] = {rows_.count,
                                     text != nullptr ? shown(*text) : cell.type_name()};
  }

  void end_row() {
    if (rows_.next_width) return;
    if (rows_.count == 0) rows_.width = width_;
    if (width_ != rows_.width) rows_.next_width = width_;
    rows_.count += rows_.next_width ? 0 : 1;
    width_ = 0;
  }

 private:
  ValueRows& rows_;
  MissingMarks missing_;
  size_t width_ = 0;
};

// Takes the parser's events: those inside "values" go to the rows, and the rest to the outline.
class DocumentBuilder {
 public:
  DocumentBuilder(Document& document, const Input& input, const Options& options)
      : outline_(document.outline), rows_(document.rows, options), input_(input) {}

  bool null() { return in_rows() ? cell(nullptr) : counted() && outline_.null(); }
  bool boolean(bool value) {
    return in_rows() ? cell(value) : counted() && outline_.boolean(value);
  }
  bool string(std::string& text) {
    return in_rows() ? cell(text) : counted() && outline_.string(text);
  }
  bool binary(Json::binary_t& /*bytes*/) {
    return in_rows() ? cell(Json::value_t::binary) : null();
  }
  bool number_integer(int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(uint64_t value) { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return number(value); }

  bool key(std::string& name) {
    if (in_rows()) return true;
    if (depth_ == 1) in_payload_ = name == "payload";
    // The payload's list goes before one beside it.
    rows_are_next_ = name == "values" && (depth_ == 1 ? !had_rows_ : depth_ == 2 && in_payload_);
    return outline_.key(name);
  }

  bool start_object(size_t /*size*/) {
    in_rows() ? cell(Json::value_t::object) : counted() && outline_.start_object(kUnknownSize);
    return enter();
  }
  bool end_object() {
    --depth_;
    return in_rows() || outline_.end_object();
  }

  bool start_array(size_t /*size*/) {
    if (rows_are_next_) {
      null();
      had_rows_ = true;
      rows_.start_over();
      rows_depth_ = depth_ + 1;
    } else if (!in_rows()) {
      counted() && outline_.start_array(kUnknownSize);
    } else if (depth_ == rows_depth_) {
      in_row_ = true;
    } else {
      cell(Json::value_t::array);
    }
    return enter();
  }
  bool end_array() {
    --depth_;
    if (!in_rows()) return outline_.end_array();
    if (depth_ == rows_depth_ && std::exchange(in_row_, false)) rows_.end_row();
    if (depth_ < rows_depth_) rows_depth_ = 0;
    return true;
  }

  bool parse_error(size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& error) const {
    const std::string_view what = error.what();
    input_.fail(0, what.substr(what.find("] ") + 2));
  }

  // A CBOR string in chunks can nest too, with no event. So the bytes that could open one are
  // counted, until a number or a container shows that the parser is in none.
  void note_byte(char byte) {
    constexpr int kMostOpeners = 1024;
    if ((byte == '\x7F' || byte == '\x5F') && ++openers_ > kMostOpeners) refuse_depth();
  }

 private:
  bool in_rows() const { return rows_depth_ > 0; }

  bool number(double value) {
    openers_ = 0;
    return in_rows() ? cell(value) : counted() && outline_.number_float(value, {});
  }

  // What lies deeper than a cell is passed over: its container was that cell.
  bool cell(Json&& value) {
    if (depth_ != rows_depth_ + (in_row_ ? 1 : 0)) return true;
    rows_.add(std::move(value));
    if (!in_row_) rows_.end_row();
    return true;
  }

  bool counted() {
    rows_are_next_ = false;
    if (++outline_values_ <= kMostOutlineValues) return true;
    input_.fail(0, fmt::format("expected Edge Impulse's data format, but found over {} values "
                               "outside its list \"values\"",
                               kMostOutlineValues));
  }

  bool enter() {
    openers_ = 0;
    if (++depth_ > kDeepest) refuse_depth();
    return true;
  }

  [[noreturn]] void refuse_depth() const {
    input_.fail(0, fmt::format("nested deeper than the limit of {}", kDeepest));
  }

  nlohmann::detail::json_sax_dom_parser<Json> outline_;
  RowCollector rows_;
  const Input& input_;
  size_t outline_values_ = 0;
  int depth_ = 0;
  int openers_ = 0;
  int rows_depth_ = 0;  // The depth just inside "values", while the parser is there.
  bool in_payload_ = false;
  bool rows_are_next_ = false;
  bool had_rows_ = false;
  bool in_row_ = false;
};

// Shows the builder each byte that the parser takes.
struct WatchedByte : std::iterator_traits<std::istreambuf_iterator<char>> {
  const char* at;
  DocumentBuilder* builder;

  char operator*() const { return *at; }
  WatchedByte& operator++() {
    builder->note_byte(*at++);
    return *this;
  }
  bool operator==(const WatchedByte& end) const { return at == end.at; }
};

}  // namespace

Document parse_document(std::string_view bytes, const Input& input, const Options& options) {
  Document document;
  DocumentBuilder builder(document, input, options);
  if (options.format == TableFormat::cbor) {
    // Boards pad their CBOR to a whole flash page, so it need not end where the file does.
    Json::sax_parse(WatchedByte{{}, bytes.data(), &builder},
                    WatchedByte{{}, bytes.data() + bytes.size(), &builder}, &builder,
                    Json::input_format_t::cbor, false);
  } else {
    Json::sax_parse(bytes, &builder, Json::input_format_t::json, true, true);
  }
  return document;
}

}  // namespace radial::table
