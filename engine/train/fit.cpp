#include "engine/train/fit.hpp"

#include <oneapi/tbb/task_arena.h>

#include <mutex>

#include "engine/core/messages.hpp"
#include "engine/graph/blame.hpp"
#include "engine/graph/settings.hpp"
#include "engine/graph/wiring.hpp"
#include "engine/run/runner.hpp"

namespace radial {

void fit_learner(const Vertex& vertex, const Options& options) {
  Learner& learner = *vertex.learner();
  const std::string activity = "fitting " + learner.name();
  std::mutex mutex;
  const Progress progress = [&](double share) {
    if (stop_requested(options)) throw Error("interrupted");
    const std::lock_guard lock(mutex);
    if (options.progress) options.progress({activity, share});
  };
  tbb::task_arena arena(worker_count(options));
  as_node(learner.name(), [&] { arena.execute([&] { learner.fit(progress); }); });
  Wiring::set_fitted(learner);
  Wiring::set_fitting(learner, false);
}

NodeDescription as_fitted(const Vertex& vertex) {
  NodeDescription frozen = freeze(*vertex.node, vertex.description);
  for (const Setting& setting : vertex.description.settings) {
    const Parameter* parameter = find_parameter(*vertex.node, setting.key);
    if (parameter != nullptr && parameter->traits.role == Role::runtime)
      frozen.settings.push_back(setting);
  }
  return frozen;
}

}  // namespace radial
