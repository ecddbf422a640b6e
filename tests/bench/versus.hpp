// The main() of every benchmark: Google Benchmark, then each peer's time over Radial's.
//
// Name a benchmark "<case>/radial" and each of its peers "<case>/<peer>". Cases with no peer are
// only listed.
#pragma once

#include <benchmark/benchmark.h>

#include <string>

namespace radial::bench {

/// Defined once in each program: registers its cases with benchmark::RegisterBenchmark.
void register_cases();

/// For a peer in another language, registered with UseManualTime(): `command` prints its seconds.
void time_program(benchmark::State& state, const std::string& command);

}  // namespace radial::bench
