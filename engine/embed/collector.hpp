#pragma once

#include <memory>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/nodes/app_sink.hpp"
#include "engine/run/carrier.hpp"
#include "radial/result.hpp"

namespace radial {

/// Makes results out of what a graph's appsinks got, in memory that earlier results have let go.
class Collector {
 public:
  explicit Collector(const Graph& graph);

  bool has_sinks() const { return !sinks_.empty(); }

  /// Gives back the pictures of results that are gone, so that the next step can draw in them.
  void release_pictures();

  Result collect(const Carrier& carrier);

 private:
  const std::shared_ptr<Result::Content>& free_content();
  void own_pixels(Image& image);

  std::vector<const AppSink*> sinks_;
  std::vector<std::shared_ptr<Result::Content>> contents_;
  ImagePool copies_;
};

}  // namespace radial
