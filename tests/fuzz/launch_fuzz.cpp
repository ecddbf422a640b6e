// Any bytes either are a launch line that builds a pipeline, or are refused with an Error.
#include <cstdint>
#include <radial/error.hpp>
#include <radial/pipeline.hpp>

#include "tests/fuzz/in_memory.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    const auto description =
        radial::Description::parse(std::string_view(reinterpret_cast<const char*>(data), size));
    if (radial::fuzz::stays_in_memory(description)) radial::Pipeline{description};
  } catch (const radial::Error&) {  // a refusal is a right answer
  }
  return 0;
}
