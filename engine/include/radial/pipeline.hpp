#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "radial/description.hpp"
#include "radial/options.hpp"
#include "radial/run_report.hpp"

namespace radial {

/// A checked graph of live nodes. Use each pipeline from one thread at a time.
class Pipeline {
 public:
  /// Throws UsageError for a wrong name, value or link. Opens no source.
  explicit Pipeline(const Description& description, Options options = {});
  static Pipeline parse(std::string_view launch_line, Options options = {});
  static Pipeline load(const std::filesystem::path& yaml_file, Options options = {});

  ~Pipeline();
  Pipeline(Pipeline&&) noexcept;
  Pipeline& operator=(Pipeline&&) noexcept;

  /// Runs the sources to their end. A bad item is listed in the report; any other failure throws.
  RunReport run();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Fits each node that has learned nothing yet, in graph order, and saves the last of them, with
/// what feeds its data port, as a model. Then runs any sinks. If it throws, `model` is untouched.
RunReport train(const Description& description, const std::filesystem::path& model,
                Options options = {});

/// Adds the sources' labelled rows to the model that the description runs, and saves the result.
/// `model` may be the file that it came from.
RunReport teach(const Description& description, const std::filesystem::path& model,
                Options options = {});

}  // namespace radial
