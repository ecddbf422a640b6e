#include "engine/run/runner.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "engine/core/messages.hpp"
#include "engine/core/rows.hpp"
#include "engine/graph/blame.hpp"
#include "engine/run/stopwatch.hpp"

namespace radial {
namespace {

constexpr size_t kStepsPerWorker = 2;  // under way at once, which bounds the memory

}  // namespace

int worker_count(const Options& options) {
  const int cores = tbb::info::default_concurrency();  // oneTBB grants no more, and prints if asked
  return options.threads > 0 ? std::min(options.threads, cores) : cores;
}

Runner::Runner(Graph& graph, const Options& options, BadItem bad_item)
    : graph_(graph), options_(options), bad_item_(bad_item), feeder_(graph, options) {
  replan();
}

void Runner::replan() {
  stages_ = plan_stages(graph_, options_.timed);
  negotiated_ = false;
}

void Runner::catch_up() {
  if (supervisor_ == nullptr) return;
  supervisor_->on_pause();
  replan();
}

void Runner::recover() {
  if (feeder_.in_item()) {
    Carrier& last = carrier(0);
    feeder_.cut_item();
    feeder_.next(last);
    last.skip();
    for (Stage& stage : stages_) stage.run(last);
  }
  feeder_.repeat();
  fatal_ = nullptr;
  latch_ = {};
  replan();
}

Carrier& Runner::carrier(size_t index) {
  while (carriers_.size() <= index) {
    carriers_.push_back(std::make_unique<Carrier>(graph_.slot_count(), graph_.vertices().size(),
                                                  feeder_.lead_slot()));
  }
  return *carriers_[index];
}

bool Runner::needs_negotiation() {
  if (feeder_.take_format_change()) negotiated_ = false;
  return !negotiated_ || (supervisor_ != nullptr && supervisor_->wants_pause());
}

void Runner::negotiate(Carrier& carrier) {
  if (carrier.step.failed()) return;
  try {
    catch_up();
    latch_.apply(carrier);  // the new stages know of no failure
    graph_.negotiate();
    negotiated_ = true;
  } catch (...) {
    carrier.fail(std::current_exception());
  }
}

void Runner::carry(Carrier& carrier) {
  for (Stage& stage : stages_) stage.run(carrier);
  retire(carrier);
}

bool Runner::step() {
  Carrier& only = carrier(0);
  if (!feeder_.next(only)) return false;
  if (needs_negotiation()) negotiate(only);
  carry(only);
  if (fatal_) std::rethrow_exception(fatal_);
  return true;
}

// A change of format ends the TBB pipeline, so that nodes negotiate with no packet under way. The
// step that brought the change then starts the next one.
void Runner::run_in_parallel(size_t workers) {
  using tbb::filter_mode;
  const size_t tokens = workers * kStepsPerWorker;
  size_t steps = 0;
  Carrier* held = nullptr;
  const auto read_next = [&]() -> Carrier* {
    Carrier& next = carrier(steps++ % tokens);  // free again, since steps retire in order
    if (!feeder_.next(next)) return nullptr;
    if (!needs_negotiation()) return &next;
    held = &next;
    return nullptr;
  };
  Carrier* first = nullptr;
  const auto make_chain = [&] {
    auto chain = tbb::make_filter<void, Carrier*>(
        filter_mode::serial_in_order, [&](tbb::flow_control& flow) {
          Carrier* next = first != nullptr ? std::exchange(first, nullptr) : read_next();
          if (next == nullptr) flow.stop();
          return next;
        });
    for (Stage& stage : stages_) {
      const filter_mode mode =
          stage.ordering() == Ordering::any ? filter_mode::parallel : filter_mode::serial_in_order;
      chain = chain & tbb::make_filter<Carrier*, Carrier*>(mode, [&stage](Carrier* carrier) {
                stage.run(*carrier);
                return carrier;
              });
    }
    return chain & tbb::make_filter<Carrier*, void>(filter_mode::serial_in_order,
                                                    [this](Carrier* carrier) { retire(*carrier); });
  };

  tbb::task_arena arena{int(workers)};
  for (first = read_next(); first != nullptr || held != nullptr;) {
    if (held != nullptr) negotiate(*(first = std::exchange(held, nullptr)));
    if (feeder_.exhausted()) return carry(*first);  // one step is not worth waking a thread
    arena.execute([&] { tbb::parallel_pipeline(tokens, make_chain()); });
  }
}

void Runner::run() {
  const Stopwatch stopwatch(&seconds_);
  if (const int workers = worker_count(options_); workers > 1) {
    run_in_parallel(size_t(workers));
    if (fatal_) std::rethrow_exception(fatal_);
  } else {
    while (step()) {
    }
  }
  finish();
}

void Runner::report_failure(Carrier& carrier) {
  const Item& item = carrier.step.item();
  const std::string name = item.path.empty() ? item.name : item.path.string();
  std::string message = message_of(carrier.error);
  if (!item.path.empty() && message.find(name) == std::string::npos)
    message = fmt::format("{}: {}", name, message);

  if (carrier.fatal || bad_item_ == BadItem::is_fatal) {
    fatal_ = carrier.fatal ? carrier.error : std::make_exception_ptr(InputError(message));
    feeder_.halt();
    return;
  }
  feeder_.abandon(item);
  say(options_, Severity::error, message);
  failures_.push_back({name, std::move(message)});
}

void Runner::retire(Carrier& carrier) {
  if (carrier.error && !fatal_ && (carrier.fatal || !latch_.holds())) report_failure(carrier);
  latch_.apply(carrier);
  latch_.note(carrier);
  if (!carrier.step.failed()) rows_ += int64_t(count_rows(carrier.packet(feeder_.lead_slot())));
  if (!carrier.step.failed() && supervisor_ != nullptr) supervisor_->on_step(carrier);
  if (!options_.progress) return;

  const size_t position = feeder_.position(carrier.step.item());
  RunProgress progress{"running", std::nullopt, position + size_t{carrier.step.ends_item()},
                       feeder_.items().size()};
  if (carrier.item_share || progress.items > 1) {
    progress.share = (double(position) + carrier.item_share.value_or(0)) / double(progress.items);
  }
  options_.progress(progress);
}

void Runner::finish() {
  const bool nothing_done =
      failures_.size() == feeder_.items_begun() && (!failures_.empty() || feeder_.interrupted());
  if (nothing_done) return;
  for (const Vertex& vertex : graph_.vertices())
    as_node(vertex.node->name(), [&] { vertex.node->finish(); });
}

RunReport Runner::report() {
  RunReport report{.links = graph_.links(),
                   .items = feeder_.items_begun(),
                   .rows = rows_,
                   .failures = failures_,
                   .interrupted = feeder_.interrupted(),
                   .seconds = seconds_};
  for (size_t index = 0; index < graph_.vertices().size(); ++index) {
    NodeReport& node =
        report.nodes.emplace_back(graph_.vertices()[index].report(options_.pictures));
    for (const auto& each : carriers_) node.seconds += each->seconds[index];
  }
  return report;
}

}  // namespace radial
