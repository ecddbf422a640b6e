// A node's share of a C export: reference sources, constants, working memory and a little glue.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "radial/embedded_file.hpp"
#include "radial/exportable.hpp"

namespace radial {

/// A C initialiser. Give each number in the type of the field that it fills.
struct CValue {
  std::string text;
  uint32_t byte_sum = 0;  ///< Of the value in memory, in any byte order, for the self-test.
  bool has_address = false;

  CValue() = default;
  template <class T>
    requires std::is_arithmetic_v<T>
  CValue(T number) : text(literal(std::conditional_t<std::is_integral_v<T>, int64_t, T>(number))) {
    const auto bytes = std::bit_cast<std::array<uint8_t, sizeof(T)>>(number);
    byte_sum = std::accumulate(bytes.begin(), bytes.end(), 0U);
  }

  static CValue fields(std::initializer_list<std::pair<std::string_view, CValue>> fields);

  template <class Range>
  static CValue list(const Range& items) {
    CValue result;
    for (const auto& item : items) result.append({}, item);
    result.text = '{' + result.text + '}';
    return result;
  }

 private:
  static std::string literal(int64_t number);
  static std::string literal(float number);
  static std::string literal(double number);
  void append(std::string_view designator, const CValue& item);
};

/// In the stage's C, `$name` is its own constant or member of that name, and `$next` the following
/// stage's function. What `run` is the body of depends on the kinds of the node's ports:
///
///     reals to codes  int16_t (unsigned channel, double value)
///     image to image  void (const uint8_t* pixels, int width, int height, ptrdiff_t stride,
///                           uint8_t* out, ptrdiff_t out_stride, uint16_t* workspace)
///     any other       int (state, const int16_t* codes, uint32_t rows, result)
///
/// The last returns what `$next(state, codes, rows, result)` does, or 0 if it has nothing to pass
/// on yet, or -1 if it is out of room. A classifier fills in `result`, and returns 1.
class CStage {
 public:
  /// The most rows that a stage need keep of one recording.
  explicit CStage(uint32_t most_rows) : max_samples(most_rows) {}

  /// Ships `header`, each source whose first include it is, and whatever they include.
  void ship(std::span<const EmbeddedFile> files, std::string_view header);

  /// Defines an array in flash and returns its address, which is NULL if it is empty.
  template <class T>
  CValue table(std::string_view name, const std::vector<T>& values) {
    return table(type_name<T>(), name, CValue::list(values), values.size() * sizeof(T));
  }
  CValue table(std::string_view type, std::string_view name, const CValue& list, size_t bytes);

  /// Defines a structure in flash. The few words of one with addresses go with `code_bytes`.
  void constant(std::string_view type, std::string_view name, const CValue& value,
                size_t bytes = 0);

  /// Adds an array, `state->$name`, to the caller's state. It is zero when a recording starts.
  template <class T>
  void member(std::string_view name, size_t count, std::string_view type = type_name<T>()) {
    members.push_back({std::string(type), std::string(name), count, sizeof(T), alignof(T)});
  }

  const uint32_t max_samples;

  std::string run;
  std::string end;              ///< The body of int (state, result), for a recording's end.
  size_t words_per_column = 0;  ///< Of an image stage's workspace.
  size_t code_bytes = 0;        ///< An upper bound, on a Cortex-M3 with gcc -Os.
  size_t stack_bytes = 0;       ///< Likewise.

  // What the calls above gathered, for the engine.
  struct Constant {
    std::string type;
    std::string name;
    CValue value;
    size_t bytes;
    bool is_array;
  };
  struct Member {
    std::string type;
    std::string name;
    size_t count, size, alignment;
  };
  std::map<std::string_view, std::string_view> sources;  ///< Texts by name.
  std::vector<std::string_view> headers;                 ///< Those that the glue includes.
  std::vector<Constant> constants;
  std::vector<Member> members;

 private:
  void ship_file(std::span<const EmbeddedFile> files, std::string_view name);

  template <class T>
  static std::string type_name() {
    static_assert(std::is_arithmetic_v<T>);
    if (std::is_floating_point_v<T>) return sizeof(T) == sizeof(float) ? "float" : "double";
    return (std::is_signed_v<T> ? "int" : "uint") + std::to_string(8 * sizeof(T)) + "_t";
  }
};

}  // namespace radial
