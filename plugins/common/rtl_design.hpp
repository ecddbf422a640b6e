// What the nodes' RTL exports share: a top module with the model's parameters, memory images,
// golden vectors, a test bench, and the commands that run it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <radial/embedded_file.hpp>
#include <radial/exportable.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace radial {

/// Numbers for $readmemh: a word to a line, a word of `per_word` numbers with the first in its low
/// bits. Each is cut to `bits`, which is a multiple of 4 where a word has several.
struct MemoryImage {
  std::vector<int64_t> numbers;
  int bits = 8;
  size_t per_word = 1;

  template <class Numbers>
  static MemoryImage of(const Numbers& values, int bits, size_t per_word = 1) {
    return {{std::begin(values), std::end(values)}, bits, per_word};
  }

  /// Appends a row that starts a word, and fills its last word with zeros.
  void add_row(const auto& row) {
    numbers.insert(numbers.end(), std::begin(row), std::end(row));
    while (numbers.size() % per_word != 0) numbers.push_back(0);
  }

  size_t words() const { return numbers.size() / per_word; }
};

/// A module of hwblocks/rtl with the handshakes in_* and out_*, set up for a model.
struct RtlDesign {
  struct Port {
    std::string name;
    int bits;
    std::string meaning;
  };

  std::string name;  ///< of the folder; the top module is radial_<name>
  std::string module;
  std::span<const EmbeddedFile> sources;  ///< the package first
  std::vector<std::pair<std::string, std::string>> parameters;
  std::vector<std::pair<std::string, MemoryImage>> images;
  Port input;
  std::vector<Port> outputs;
  size_t most_copies = 1;  ///< of anything that a generate loop makes

  MemoryImage stimulus;           ///< words for `input`
  std::vector<int64_t> expected;  ///< for each result, a number for each of `outputs`
  int64_t patience = 0;           ///< clocks within which a result comes, even after reset
};

/// `summary` is Markdown that says what the design does.
RtlPart package(const RtlDesign& design, const std::string& summary);

}  // namespace radial
