// The main() of every benchmark: Google Benchmark, then each peer's time over Radial's.
//
// Name a benchmark "<case>/radial" and each of its peers "<case>/<peer>". Cases with no peer are
// only listed.
#pragma once

#include <benchmark/benchmark.h>

namespace radial::bench {

/// Defined once in each program: registers its cases with benchmark::RegisterBenchmark.
void register_cases();

}  // namespace radial::bench
