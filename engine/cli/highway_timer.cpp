// Highway 1.0.3 measures the clock's resolution whenever it is loaded, for a benchmark library that
// nothing here uses. That takes a third of a short run, so this program answers in its place.
#include <cstdint>

namespace hwy::platform {

[[gnu::visibility("default")]] uint64_t
TimerResolution() {  // NOLINT(readability-identifier-naming)
  return 1;
}

}  // namespace hwy::platform
