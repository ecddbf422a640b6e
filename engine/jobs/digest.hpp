// Short stand-ins for all that a result depends on.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace radial {

/// XXH3, 128 bits.
using Digest = std::array<uint64_t, 2>;

std::string hex(const Digest& digest);

class Digester {
 public:
  Digester& add(std::string_view text);
  Digester& add(int64_t number);
  Digester& add(const Digest& digest);

  /// A file's path, size and times of change, or that it is absent. It is not read.
  Digester& add_stamp(const std::filesystem::path& file);
  Digester& add_content(const std::filesystem::path& file);

  Digest digest() const;

 private:
  std::string bytes_;
};

}  // namespace radial
