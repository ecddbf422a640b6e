// Exact search beside FAISS's flat index, a default-sized model, and the clocked chip. One thread.
#include <cblas.h>
#include <faiss/IndexFlat.h>
#include <fmt/core.h>
#include <omp.h>

#include <random>

#include "plugins/rce/classifier.hpp"
#include "plugins/rce/processor.hpp"
#include "tests/bench/versus.hpp"
#include "tests/support/random.hpp"

namespace radial::rce {
namespace {

template <class T>
std::vector<T> random_values(size_t count, int low, int high) {
  return test::random_values<T>(std::mt19937(count), count, low, high);
}

Network random_network(size_t neurons, uint32_t bytes, Metric metric) {
  Network network{bytes, metric, 100};
  network.centres = random_values<uint8_t>(neurons * bytes, 0, 255);
  network.radii = random_values<uint32_t>(neurons, 0, int(network.max_radius() / 3));
  network.labels = random_values<Label>(neurons, 0, 5);
  return network;
}

struct Search {
  size_t neurons;
  uint32_t bytes;
  Metric metric;
  size_t rows;  ///< a call
};

// Calls take their rows from a pool in turn, so that no branch can learn the answer.
constexpr size_t kPoolRows = 512;

template <class Call>
void time_calls(benchmark::State& state, size_t rows, Call call) {
  size_t first = 0;
  for (auto _ : state) {
    call(first);
    first = (first + rows) % kPoolRows;
  }
  state.counters["row"] = {
      static_cast<double>(rows),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void search_with_radial(benchmark::State& state, Search search) {
  const Bank bank(random_network(search.neurons, search.bytes, search.metric));
  const auto pool = random_values<uint8_t>(kPoolRows * search.bytes + 1, 0, 255);
  std::vector<Answer> answers(search.rows);
  Bank::Workspace work;
  time_calls(state, search.rows, [&](size_t first) {
    bank.search(std::span(pool).subspan(first * search.bytes, search.rows * search.bytes), answers,
                work);
  });
}

void search_with_faiss(benchmark::State& state, Search search) {
  using Id = faiss::Index::idx_t;
  faiss::IndexFlat index(search.bytes,
                         search.metric == Metric::l2 ? faiss::METRIC_L2 : faiss::METRIC_L1);
  index.add(Id(search.neurons), random_values<float>(search.neurons * search.bytes, 0, 255).data());
  const auto pool = random_values<float>(kPoolRows * search.bytes + 1, 0, 255);
  std::vector<float> distances(search.rows);
  std::vector<Id> nearest(search.rows);
  time_calls(state, search.rows, [&](size_t first) {
    index.search(Id(search.rows), &pool[first * search.bytes], 1, distances.data(), nearest.data());
  });
}

/// The largest model that the default settings can give for 128 features. Time depends on no value.
void classify_default(benchmark::State& state, size_t rows) {
  constexpr uint32_t kFeatures = 128;
  constexpr uint32_t kBytes = 32;
  const Classifier classifier(
      {{kFeatures, kBytes, 12, random_values<int8_t>(size_t{kBytes} * kFeatures, -127, 127),
        std::vector<int32_t>(kBytes, 128 << 14), std::vector<uint8_t>(kBytes, 14)},
       random_network(128, kBytes, Metric::l2)});
  const auto pool = random_values<int16_t>(kPoolRows * kFeatures, -2047, 2047);
  Answers answers;
  Classifier::Workspace work;
  time_calls(state, rows, [&](size_t first) {
    classifier.classify(std::span(pool).subspan(first * kFeatures, rows * kFeatures), 0, answers,
                        work);
  });
}

void clock_the_papers_chip(benchmark::State& state, bool learning) {
  constexpr uint32_t kBytes = 128;
  Processor chip({});
  chip.load({{kBytes, kBytes, 12}, random_network(128, kBytes, Metric::l2)},
            {.conflict = hw::rce::Conflict::reduce});
  const auto codes = random_values<int16_t>(size_t{64} * kBytes, -2047, 2047);
  const auto bytes = random_values<uint8_t>(kBytes, 0, 255);
  Answers answers;
  for (auto _ : state) {
    if (learning) {
      chip.learn(bytes, 0);
    } else {
      chip.classify(codes, 0, answers);
    }
  }
  state.counters["cycles"] = {static_cast<double>(chip.work().counters.cycles),
                              benchmark::Counter::kIsRate};
}

}  // namespace
}  // namespace radial::rce

void radial::bench::register_cases() {
  using namespace radial::rce;
  omp_set_num_threads(1);
  openblas_set_num_threads(1);
  const auto add = [](const std::string& name, auto run, auto argument) {
    benchmark::RegisterBenchmark(name.c_str(), run, argument)->MinTime(0.2);
  };
  for (const size_t rows : {kPoolRows, size_t{1}}) {
    const char* mode = rows == 1 ? "singly" : "batch";
    for (const Search search : {Search{32, 128, Metric::l2, rows},
                                {128, 32, Metric::l2, rows},
                                {448, 128, Metric::l2, rows},
                                {448, 128, Metric::l1, rows},
                                {4096, 128, Metric::l2, rows},
                                {100'000, 128, Metric::l2, rows}}) {
      const std::string name = fmt::format("search {}x{} {} {}", search.neurons, search.bytes,
                                           search.metric == Metric::l2 ? "l2" : "l1", mode);
      add(name + "/radial", search_with_radial, search);
      add(name + "/faiss", search_with_faiss, search);
    }
    add(fmt::format("project and classify {}/radial", mode), classify_default, rows);
  }
  add("chip recognising/radial", clock_the_papers_chip, false);
  add("chip learning/radial", clock_the_papers_chip, true);
}
