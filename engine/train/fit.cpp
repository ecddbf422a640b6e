#include "engine/train/fit.hpp"

#include <oneapi/tbb/task_arena.h>

#include <mutex>

#include "engine/graph/blame.hpp"
#include "engine/graph/wiring.hpp"
#include "engine/run/runner.hpp"

namespace radial {

void fit_learner(const Vertex& vertex, const Options& options) {
  Learner& learner = *vertex.learner();
  const std::string activity = "fitting " + learner.name();
  std::mutex mutex;
  const Progress progress = [&](double share) {
    if (options.stop != nullptr && *options.stop) throw Error("interrupted");
    const std::lock_guard lock(mutex);
    if (options.progress) options.progress({activity, share});
  };
  tbb::task_arena arena(worker_count(options));
  as_node(learner.name(), [&] { arena.execute([&] { learner.fit(progress); }); });
  Wiring::set_fitted(learner);
  Wiring::set_fitting(learner, false);
}

}  // namespace radial
