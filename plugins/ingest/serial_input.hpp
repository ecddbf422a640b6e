#pragma once

#include <memory>
#include <string>

#include "plugins/ingest/table/input.hpp"

namespace radial::ingest {

/// A serial port with 8 data bits, no parity, 1 stop bit and no flow control. It ends when the
/// device goes away. Throws table::ReadError.
std::unique_ptr<table::Input> serial_input(const std::string& device, unsigned baud);

}  // namespace radial::ingest
