#include "engine/jobs/digest.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fstream>
#include <vector>

#include "radial/error.hpp"

namespace radial {

std::string hex(const Digest& digest) {
  return fmt::format("{:016x}{:016x}", digest[0], digest[1]);
}

Digester& Digester::add(std::string_view text) {
  add(int64_t(text.size()));  // so that "ab", "c" differs from "a", "bc"
  bytes_ += text;
  return *this;
}

Digester& Digester::add(int64_t number) {
  bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
  return *this;
}

Digester& Digester::add(const Digest& digest) {
  return add(int64_t(digest[0])).add(int64_t(digest[1]));
}

// The status time shows a change that kept the size and put the modification time back.
Digester& Digester::add_stamp(const std::filesystem::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) status = {};
  add(file.native()).add(status.st_size);
  for (const timespec& time : {status.st_mtim, status.st_ctim}) add(time.tv_sec).add(time.tv_nsec);
  return *this;
}

Digester& Digester::add_content(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  XXH3_state_t state;
  XXH3_128bits_reset(&state);
  std::vector<char> piece(size_t{1} << 16);
  while (stream) {
    stream.read(piece.data(), std::ssize(piece));
    XXH3_128bits_update(&state, piece.data(), size_t(stream.gcount()));
  }
  if (!stream.eof()) throw Error(fmt::format("cannot read {}", file.string()));
  const XXH128_hash_t hash = XXH3_128bits_digest(&state);
  return add(Digest{hash.high64, hash.low64});
}

Digest Digester::digest() const {
  const XXH128_hash_t hash = XXH3_128bits(bytes_.data(), bytes_.size());
  return {hash.high64, hash.low64};
}

}  // namespace radial
