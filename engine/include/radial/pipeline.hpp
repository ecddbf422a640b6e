#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "radial/description.hpp"
#include "radial/input.hpp"
#include "radial/options.hpp"
#include "radial/result.hpp"
#include "radial/run_report.hpp"

namespace radial {

/// A checked graph of live nodes. Either run() reads its sources, or process() feeds its appsrc.
///
/// One thread at a time drives a pipeline; separate pipelines share nothing. stop(), set(), get(),
/// teach() and save() may be called at any time, on any thread, and from a result handler.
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
  /// Makes run() end cleanly, and soon.
  void stop();

  /// Has `handler` called with each result that is not empty: in order, one call at a time, and
  /// during run() on any worker. Set it before the run. What it throws comes out of the run.
  void on_result(std::function<void(const Result&)> handler);

  /// Takes a frame or a block through the pipeline, on this thread. The input is only read, and
  /// only during the call. If it throws the pipeline stays usable; a failure inside a node also
  /// ends the recording.
  inline Result process(const cv::Mat& frame, FrameTime time = {});
  Result process(const Image& frame, FrameTime time = {});
  Result process(const Samples& samples);
  Result process(const Samples::Values& values);

  /// Whether only the frames' brightness is read, so that a camera's grey would do as well.
  bool reads_grey() const;

  /// Ends the recording that process() was given, and returns what nodes held back. The next block
  /// starts a new one.
  Result flush();
  /// Ends the stream that process() was given: sinks commit their files.
  RunReport finish();
  /// The figures so far. Not during run().
  RunReport report();

  /// Changes "NODE.PARAMETER" from the next packet on. NODE may be a model, or a node inside one as
  /// "model0/rce0"; a bare "PARAMETER" goes to every node that has it. A value that will not do
  /// throws UsageError and changes nothing.
  void set(std::string_view parameter, std::string_view value);
  void set(std::string_view parameter, double value);
  /// The value as set() takes it; empty if the node chooses it.
  std::optional<std::string> get(std::string_view parameter) const;

  /// Adds labelled examples, of the kind that the source gives, to a model's classifier; a new
  /// label is a new class. It learns on this thread while the stream goes on with the old model,
  /// which stays if it throws. Name the model if there are several.
  void teach(std::span<const Example> examples, std::string_view model = {});
  void teach(const Example& example, std::string_view model = {}) { teach({&example, 1}, model); }
  inline void teach(const cv::Mat& picture, std::string label);

  /// Writes a model as it is now, with what it was taught, atomically.
  void save(const std::filesystem::path& file, std::string_view model = {}) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Fits each node that has learned nothing yet, in graph order, and saves the last of them, with
/// what feeds its data port, as a model. Then runs any sinks. If it throws, `model` is untouched.
/// To train on data in memory, see with_examples().
RunReport train(const Description& description, const std::filesystem::path& model,
                Options options = {});

/// Adds the sources' labelled rows to the model that the description runs, and saves the result.
/// `model` may be the file that it came from.
RunReport teach(const Description& description, const std::filesystem::path& model,
                Options options = {});

}  // namespace radial

#if __has_include(<opencv2/core.hpp>)
#include "radial/opencv.hpp"
#endif
