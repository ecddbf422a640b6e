#pragma once

namespace radial::hw {

/// The forward half of a valid/ready handshake; `ready` travels back as a plain bool.
///
/// A word moves on a clock at which both are high. A sender holds its word until then, and its
/// `valid` never depends on `ready` within the clock.
template <class T>
struct Stream {
  bool valid = false;
  T data{};

  bool operator==(const Stream&) const = default;
};

}  // namespace radial::hw
