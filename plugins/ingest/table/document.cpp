// The CBOR parser recurses, so the nesting is limited before it can overflow the stack.
#include "plugins/ingest/table/document.hpp"

#include <fmt/core.h>

#include <iterator>

namespace radial::table {
namespace {

class ShallowBuilder : public nlohmann::detail::json_sax_dom_parser<nlohmann::json> {
  using Base = json_sax_dom_parser;

 public:
  static constexpr int kDeepest = 32;

  using Base::Base;

  bool start_object(size_t size) { return enter() && Base::start_object(size); }
  bool start_array(size_t size) { return enter() && Base::start_array(size); }
  bool end_object() { return leave() && Base::end_object(); }
  bool end_array() { return leave() && Base::end_array(); }
  bool number_integer(int64_t value) { return settle() && Base::number_integer(value); }
  bool number_unsigned(uint64_t value) { return settle() && Base::number_unsigned(value); }
  bool number_float(double value, const std::string& text) {
    return settle() && Base::number_float(value, text);
  }

  // A CBOR string in chunks can nest too, with no event. So the bytes that could open one are
  // counted, until a number or a container shows that the parser is in none.
  void note_byte(char byte) { openers_ += byte == '\x7F' || byte == '\x5F' ? 1 : 0; }
  bool sunk_in_strings() const { return openers_ > kMostOpeners; }

 private:
  static constexpr int kMostOpeners = 1024;

  bool settle() {
    openers_ = 0;
    return true;
  }
  bool enter() { return settle() && ++depth_ <= kDeepest; }
  bool leave() { return --depth_ >= 0; }

  int depth_ = 0;
  int openers_ = 0;
};

// Shows the builder each byte that the parser takes, and ends the input when it has sunk.
struct WatchedByte : std::iterator_traits<std::istreambuf_iterator<char>> {
  const char* at;
  ShallowBuilder* builder;

  char operator*() const { return *at; }
  WatchedByte& operator++() {
    builder->note_byte(*at++);
    return *this;
  }
  bool operator==(const WatchedByte& end) const {
    return at == end.at || builder->sunk_in_strings();
  }
};

bool parse_cbor(std::string_view bytes, ShallowBuilder& builder) {
  // Boards pad their CBOR to a whole flash page, so it need not end where the file does.
  return nlohmann::json::sax_parse(WatchedByte{{}, bytes.data(), &builder},
                                   WatchedByte{{}, bytes.data() + bytes.size(), &builder}, &builder,
                                   nlohmann::json::input_format_t::cbor, false);
}

}  // namespace

nlohmann::json parse_document(std::string_view bytes, const Input& input, TableFormat format) {
  nlohmann::json document;
  ShallowBuilder builder(document);
  try {
    const bool whole = format == TableFormat::cbor
                           ? parse_cbor(bytes, builder)
                           : nlohmann::json::sax_parse(
                                 bytes, &builder, nlohmann::json::input_format_t::json, true, true);
    if (whole) return document;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    if (!builder.sunk_in_strings()) input.fail(0, what.substr(what.find("] ") + 2));
  }
  input.fail(0, fmt::format("nested deeper than the limit of {}", ShallowBuilder::kDeepest));
}

}  // namespace radial::table
