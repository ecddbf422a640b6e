// Values on the ports of a Verilated design. A port of any width is little-endian bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>

namespace radial::rtl {

struct Disagreement : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Compares a port, or one element of it, with the C++ model's value.
inline void expect_same(const char* port, uint64_t rtl, uint64_t model) {
  if (rtl == model) return;
  throw Disagreement(std::string(port) + " is " + std::to_string(rtl) + " in the RTL and " +
                     std::to_string(model) + " in the C++ model");
}

template <class Port>
void put_bytes(Port& port, const uint8_t* bytes, size_t count) {
  std::memcpy(&port, bytes, count);
}

/// Element `index` of an array of `bits`-wide values, the first of them in the low bits.
template <class Port>
uint32_t element(const Port& port, int index, int bits) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(&port);
  uint32_t value = 0;
  for (int b = 0, at = index * bits; b < bits; ++b, ++at)
    value |= (bytes[at / 8] >> at % 8 & 1) << b;
  return value;
}

/// Sets the port to the first `count` of `values`, each cut to `bits`.
template <class Port, class Values>
void put_elements(Port& port, const Values& values, int count, int bits) {
  port = {};
  auto* bytes = reinterpret_cast<uint8_t*>(&port);
  for (int at = 0; at < count * bits; ++at) {
    bytes[at / 8] |= (values[at / bits] >> at % bits & 1) << at % 8;
  }
}

}  // namespace radial::rtl
