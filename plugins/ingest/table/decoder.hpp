// Turns text in any encoding into UTF-8, piece by piece, through iconv.
#pragma once

#include <iconv.h>

#include <string>
#include <string_view>

namespace radial::table {

class Decoder {
 public:
  /// Throws ReadError if iconv does not know the encoding.
  explicit Decoder(const std::string& encoding);
  ~Decoder() { iconv_close(state_); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  /// Appends to `text`; false at a byte that the encoding does not allow.
  bool decode(std::string_view bytes, std::string& text);

  bool in_mid_character() const { return !pending_.empty(); }

 private:
  iconv_t state_;
  std::string pending_;
};

}  // namespace radial::table
