#pragma once

#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <string>

namespace radial::test {

/// Runs `check` once for each Highway target that this CPU has, with dispatch pinned to it.
template <class Check>
void for_each_simd_target(Check check) {
  struct Unpin {
    ~Unpin() { hwy::SetSupportedTargetsForTest(0); }
  } const unpin;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    INFO("SIMD target ", std::string(hwy::TargetName(target)));
    check();
  }
}

}  // namespace radial::test
