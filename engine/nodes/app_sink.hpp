#pragma once

#include <memory>

#include "radial/node.hpp"

namespace radial {

/// `appsink`: marks a link whose packets the Collector takes as each step ends.
class AppSink final : public Node {
 public:
  static constexpr const char* kType = "appsink";

  void negotiate() override { format_ = std::make_shared<Format>(in_.format()); }
  Ordering ordering() const override { return Ordering::any; }
  void process(Step& /*step*/) override {}

  uint32_t slot() const { return in_.slot(); }
  const std::shared_ptr<const Format>& format() const { return format_; }

 private:
  Input<Packet> in_{this, "in", "What the program gets as its Result"};
  std::shared_ptr<const Format> format_;
};

}  // namespace radial
