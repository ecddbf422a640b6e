// When two labels name one class.
#pragma once

#include <radial/symbol.hpp>

#include "plugins/common/whole_number.hpp"

namespace radial {

/// The same for all spellings of a class, such as 7 and 7.0.
inline Symbol class_key(Symbol label) {
  const auto whole = respelled_whole(label.text());
  return whole ? Symbol(*whole) : label;
}

}  // namespace radial
