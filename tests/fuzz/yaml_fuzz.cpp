// Any bytes either are a description, a job or a model, or are refused with an Error. A model's
// checksum is passed over, so that its nodes meet numbers that no training would give. If they
// accept them, both backends must answer, and alike.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <radial/error.hpp>
#include <radial/pipeline.hpp>
#include <random>

#include "engine/description/yaml_description.hpp"
#include "engine/jobs/job_file.hpp"
#include "engine/model/model_file.hpp"
#include "tests/fuzz/in_memory.hpp"
#include "tests/support/files.hpp"

namespace radial::fuzz {
namespace {

void load_job(const std::string& text) {
  static const test::TempDir folder;
  const JobFile job = read_job_file(folder.write("job.yaml", text), {});
  for (const JobStep& step : job.steps) {
    const Description description = read_graph(step.yaml, job.variables);
    if (stays_in_memory(description)) Pipeline{description};
  }
}

// What `appsrc ! model location=FILE ! appsink` expands to.
Description expanded(const ModelFile& model) {
  Description description{model.nodes};
  if (!stays_in_memory(description)) throw Error("not for a fuzzer to run");
  std::string chain = description.add("appsrc");
  chain += "!" + description.add("model");
  description.nodes.back().learned = std::make_shared<Record>(model.input);
  for (const NodeDescription& node : model.nodes) chain += "!" + node.name;
  description.link(chain + "!" + description.add("appsink"));
  return description;
}

void feed_rows(Pipeline& pipeline, size_t channels) {
  constexpr size_t kValues = 400;
  constexpr double kOddValues[] = {NAN, 1e300, -1e300, 0};
  std::minstd_rand random;
  std::vector<double> values(kValues - kValues % std::max<size_t>(channels, 1));
  for (double& value : values)
    value = random() % 16 == 0 ? kOddValues[random() % 4] : double(random() % 2000) / 100 - 10;
  pipeline.process(Samples{.values = values}).labels();
}

void feed_picture(Pipeline& pipeline) {
  ImagePool pool;
  Image picture = pool.take(17, 16, Layout::bgr);
  std::generate_n(picture.pixels, picture.stride * picture.height, std::minstd_rand());
  pipeline.process(picture).labels();
}

void run_model(const ModelFile& model) {
  Pipeline pipeline(expanded(model), {.compare = true});
  if (model.input.has("channels")) {
    feed_rows(pipeline, model.input.texts("channels").size());
  } else {
    feed_picture(pipeline);
  }
  pipeline.flush().labels();
  pipeline.finish();
}

}  // namespace
}  // namespace radial::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace radial;
  const std::string text(data, data + size);
  try {
    const Yaml root = Yaml::parse(text, "fuzz.yaml");
    if (root.find("radial_model") != nullptr) {
      fuzz::run_model(read_model_content(root));
    } else {
      fuzz::load_job(text);
    }
  } catch (const Error& error) {
    // A message may quote the input, into which the fuzzer copies the words that it sees compared.
    constexpr std::string_view kDiffer = "the backends differ";
    const bool says_so = std::string_view(error.what()).find(kDiffer) != std::string::npos;
    if (says_so && text.find("backends") == std::string::npos) throw;
  }
  return 0;
}
