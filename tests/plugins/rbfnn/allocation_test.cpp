#include <doctest/doctest.h>

#include <cstdlib>
#include <new>

#include "plugins/rbfnn/detect/detector.hpp"
#include "tests/plugins/rbfnn/random_models.hpp"

namespace {
size_t allocations = 0;
}  // namespace

// Not inlined, or GCC takes the free() below for a mismatch.
[[gnu::noinline]] void* operator new(size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*bytes*/) noexcept {
  std::free(memory);
}

namespace radial::rbfnn::test {

TEST_CASE("after the first frame, detection allocates nothing") {
  for_random_cases(0, [](const rbfnn_model& model, const rbfnn_image& image) {
    const Detector detector(model);
    Detector::Scratch scratch;
    Raster out(image.width, image.height);
    const auto allocations_for_a_frame = [&] {
      const size_t before = allocations;
      detector.detect(image, {out.bytes.data(), out.width}, scratch);
      return allocations - before;
    };
    CHECK(allocations_for_a_frame() > 0);
    CHECK(allocations_for_a_frame() == 0);
  });
}

}  // namespace radial::rbfnn::test
