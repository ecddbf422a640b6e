#include "engine/run/stage.hpp"

#include "engine/graph/blame.hpp"
#include "engine/graph/wiring.hpp"
#include "engine/run/stopwatch.hpp"

namespace radial {
namespace {

Learner* observer_of(const Vertex& vertex) {
  Learner* learner = vertex.learner();
  return learner != nullptr && Wiring::fitting(*learner) ? learner : nullptr;
}

}  // namespace

void Stage::add(Vertex& vertex, size_t index) {
  Task task{vertex.node.get(), observer_of(vertex), &vertex.negotiated, index,
            vertex.source() != nullptr};
  for (const InputPort* in : vertex.node->inputs()) {
    if (in->need == Need::required) task.required_slots.push_back(in->slot());
  }
  tasks_.push_back(std::move(task));
}

inline void Stage::run_task(const Task& task, Carrier& carrier) const {
  Step& step = carrier.step;
  const auto call = [&](auto&& method) {
    try {
      method();
    } catch (...) {
      carrier.fail(blame(task.node->name()));
    }
  };
  bool ready = !step.failed() && (!task.is_source || carrier.was_read(task.index));
  for (const uint32_t slot : task.required_slots) ready &= carrier.packet(slot) != nullptr;

  if (ready && task.observer == nullptr) call([&] { task.node->process(step); });
  if (ready && task.observer != nullptr) call([&] { task.observer->observe(step); });
  if (step.ends_item() && ordering_ == Ordering::in_sequence && !carrier.fatal)
    call([&] { task.node->flush(step); });
}

void Stage::run(Carrier& carrier) {
  const bool in_sequence = ordering_ == Ordering::in_sequence;
  if (in_sequence) failures_.apply(carrier);
  for (const Task& task : tasks_) {
    if (!*task.negotiated) continue;
    const Stopwatch stopwatch(timed_ ? &carrier.seconds[task.index] : nullptr);
    run_task(task, carrier);
  }
  if (in_sequence) failures_.note(carrier);
}

std::vector<Stage> plan_stages(Graph& graph, bool timed) {
  std::vector<Stage> stages;
  for (size_t index = 0; index < graph.vertices().size(); ++index) {
    Vertex& vertex = graph.vertices()[index];
    const Ordering ordering =
        observer_of(vertex) != nullptr ? Ordering::in_sequence : vertex.node->ordering();
    // The feeder runs a source that is in sequence, so that its read() never meets its process().
    if (vertex.source() != nullptr && ordering == Ordering::in_sequence) continue;
    if (stages.empty() || stages.back().ordering() != ordering)
      stages.emplace_back(ordering, timed);
    stages.back().add(vertex, index);
  }
  return stages;
}

}  // namespace radial
