#include "plugins/ingest/table/decoder.hpp"

#include <cerrno>
#include <cstdint>

#include "plugins/ingest/table/input.hpp"

namespace radial::table {

Decoder::Decoder(const std::string& encoding) : state_(iconv_open("UTF-8", encoding.c_str())) {
  if (reinterpret_cast<intptr_t>(state_) == -1) {
    throw ReadError("encoding=" + encoding + " is unknown; `iconv -l` lists the encodings");
  }
}

bool Decoder::decode(std::string_view bytes, std::string& text) {
  constexpr size_t kLongestCharacter = 4;
  pending_ += bytes;
  char* in = pending_.data();
  size_t in_left = pending_.size();
  size_t out_left = in_left * kLongestCharacter;
  text.resize(text.size() + out_left);
  char* out = text.data() + text.size() - out_left;
  const bool stopped = iconv(state_, &in, &in_left, &out, &out_left) == static_cast<size_t>(-1);
  const bool valid = !stopped || errno != EILSEQ;
  text.resize(text.size() - out_left);
  pending_.erase(0, pending_.size() - in_left);
  return valid;
}

}  // namespace radial::table
