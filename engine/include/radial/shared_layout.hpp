#pragma once

#include <string>
#include <vector>

namespace radial {

/// Offered by a source in which one item can change what another gives, as a new category in one
/// table adds a channel to all. A job that skips items does them all again when the layout changes.
class SharesLayout {
 public:
  virtual ~SharesLayout() = default;

  /// What the items settle together. Called after items() and before open(); it may read ahead.
  virtual std::vector<std::string> shared_layout() = 0;
};

}  // namespace radial
