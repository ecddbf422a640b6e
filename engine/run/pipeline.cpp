#include "radial/pipeline.hpp"

#include "engine/run/session.hpp"

namespace radial {

class Pipeline::State : public Session {
 public:
  using Session::Session;
};

Pipeline::Pipeline(const Description& description, Options options) {
  Resolved resolved = resolve(description, Purpose::run, options);
  state_ = std::make_unique<State>(std::move(resolved), std::move(options));
  state_->graph().require_sinks();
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

RunReport Pipeline::run() {
  state_->runner().run();
  return state_->report();
}

}  // namespace radial
