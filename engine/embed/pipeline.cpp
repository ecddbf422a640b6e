#include "radial/pipeline.hpp"

#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "engine/core/messages.hpp"
#include "engine/embed/collector.hpp"
#include "engine/embed/editor.hpp"
#include "engine/graph/blame.hpp"
#include "engine/nodes/app_source.hpp"
#include "engine/run/session.hpp"

namespace radial {
namespace {

// Turns two calls that drive one pipeline at once into an error.
class Turn {
 public:
  explicit Turn(std::atomic<bool>& busy) : busy_(busy) {
    if (!busy.exchange(true, std::memory_order_acquire)) return;
    throw UsageError("the pipeline is already running; give each thread a pipeline of its own");
  }
  ~Turn() { busy_.store(false, std::memory_order_release); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  std::atomic<bool>& busy_;
};

// Null unless the graph's only source is an appsrc that waits for the program.
AppSource* inlet_of(const Graph& graph) {
  std::vector<Source*> sources;
  for (const Vertex& vertex : graph.vertices()) {
    if (vertex.source() != nullptr) sources.push_back(vertex.source());
  }
  auto* inlet = sources.size() == 1 ? dynamic_cast<AppSource*>(sources[0]) : nullptr;
  return inlet != nullptr && inlet->streams() ? inlet : nullptr;
}

}  // namespace

class Pipeline::State final : private Supervisor {
 public:
  State(const Resolved& resolved, const Options& options)
      : stop_(options.stop != nullptr ? *options.stop : own_stop_),
        session_(resolved, stoppable(options)),
        editor_(resolved, options),
        collector_(session_.graph()),
        inlet_(inlet_of(session_.graph())) {
    session_.graph().require_sinks();
  }

  Editor& editor() { return editor_; }
  bool reads_grey() const { return inlet_ != nullptr && inlet_->outputs()[0]->wish().grey; }
  void stop() { stop_ = true; }

  void on_result(std::function<void(const Result&)> handler) {
    const Turn turn(busy_);
    if (!collector_.has_sinks())
      throw UsageError("results come from an appsink, and there is none");
    handler_ = std::move(handler);
  }

  RunReport run() {
    const Turn turn(busy_);
    if (inlet_ != nullptr) {
      throw UsageError(
          fmt::format("{}: only a program can feed it, with Pipeline::process()", inlet_->name()));
    }
    runner().run();
    return session_.report();
  }

  template <class... Input>
  Result process(const Input&... input) {
    const Turn turn(busy_);
    require_stream();
    if (stop_.load(std::memory_order_relaxed)) throw Error("the pipeline was stopped");
    if (editor_.has_changes()) runner().catch_up();  // they may concern the appsrc
    as_node(inlet_->name(), [&] { inlet_->offer(input...); });
    return step();
  }

  Result flush() {
    const Turn turn(busy_);
    require_stream();
    return end_recording();
  }

  RunReport finish() {
    const Turn turn(busy_);
    require_stream();
    end_recording();
    finished_ = true;
    runner().finish();
    return session_.report();
  }

  RunReport report() {
    const Turn turn(busy_);
    runner().catch_up();
    return session_.report();
  }

 private:
  Options stoppable(Options options) {
    options.stop = &stop_;
    return options;
  }

  Runner& runner() {
    if (runner_ != nullptr) return *runner_;
    editor_.update(session_.graph());
    runner_ = &session_.runner(inlet_ != nullptr ? BadItem::is_fatal : BadItem::is_reported);
    runner_->supervise(*this);
    editor_.fix_files();
    return *runner_;
  }

  void require_stream() const {
    if (inlet_ == nullptr)
      throw UsageError("expected a pipeline whose only source is an appsrc; this one takes run()");
    if (finished_) throw UsageError("the pipeline has finished");
  }

  Result step() {
    Runner& steps = runner();
    if (steps.feeder().exhausted()) steps.feeder().repeat();
    collector_.release_pictures();
    try {
      steps.step();
    } catch (...) {
      result_ = {};
      steps.recover();
      throw;
    }
    return std::exchange(result_, {});
  }

  Result end_recording() {
    if (!runner().feeder().in_item()) return {};
    runner().feeder().cut_item();
    return step();
  }

  bool wants_pause() const override { return editor_.has_changes(); }
  void on_pause() override { editor_.update(session_.graph()); }

  void on_step(const Carrier& carrier) override {
    if (inlet_ == nullptr && !handler_) return;
    Result result = collector_.collect(carrier);
    if (handler_ && !result.empty()) handler_(result);
    if (inlet_ != nullptr) result_ = std::move(result);
  }

  std::atomic<bool> own_stop_ = false;
  std::atomic<bool>& stop_;
  Session session_;
  Editor editor_;
  Collector collector_;
  AppSource* inlet_;
  Runner* runner_ = nullptr;
  std::function<void(const Result&)> handler_;
  Result result_;
  std::atomic<bool> busy_ = false;
  bool finished_ = false;
};

Pipeline::Pipeline(const Description& description, Options options) {
  options = with_serial_handlers(std::move(options));  // a lesson and the stream both speak
  state_ = std::make_unique<State>(resolve(description, Purpose::run, options), options);
}

Pipeline Pipeline::parse(std::string_view launch_line, Options options) {
  return Pipeline(Description::parse(launch_line), std::move(options));
}

Pipeline Pipeline::load(const std::filesystem::path& yaml_file, Options options) {
  return Pipeline(Description::load(yaml_file), std::move(options));
}

Pipeline::~Pipeline() = default;
Pipeline::Pipeline(Pipeline&&) noexcept = default;
Pipeline& Pipeline::operator=(Pipeline&&) noexcept = default;

RunReport Pipeline::run() { return state_->run(); }
void Pipeline::stop() { state_->stop(); }

void Pipeline::on_result(std::function<void(const Result&)> handler) {
  state_->on_result(std::move(handler));
}

Result Pipeline::process(const Image& frame, FrameTime time) {
  return state_->process(frame, time);
}
Result Pipeline::process(const Samples& samples) { return state_->process(samples); }
Result Pipeline::process(const Samples::Values& values) { return process(Samples{values}); }
bool Pipeline::reads_grey() const { return state_->reads_grey(); }
Result Pipeline::flush() { return state_->flush(); }
RunReport Pipeline::finish() { return state_->finish(); }
RunReport Pipeline::report() { return state_->report(); }

void Pipeline::set(std::string_view parameter, std::string_view value) {
  state_->editor().set(parameter, value);
}

void Pipeline::set(std::string_view parameter, double value) {
  set(parameter, fmt::format("{}", value));
}

std::optional<std::string> Pipeline::get(std::string_view parameter) const {
  return state_->editor().get(parameter);
}

void Pipeline::teach(std::span<const Example> examples, std::string_view model) {
  state_->editor().teach(examples, model);
}

void Pipeline::save(const std::filesystem::path& file, std::string_view model) const {
  state_->editor().save(file, model);
}

}  // namespace radial
