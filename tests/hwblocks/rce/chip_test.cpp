#include <doctest/doctest.h>

#include <random>
#include <sstream>
#include <vector>

#include "hwblocks/common/vcd.hpp"
#include "hwblocks/rce/cost.hpp"
#include "hwblocks/rce/host.hpp"
#include "plugins/rce/reference/rce.h"
#include "tests/support/random.hpp"

namespace radial::hw::rce {
namespace {

using Bytes = std::vector<uint8_t>;

uint64_t cycles_of(Host& host, const Request& request, const Bytes& bytes) {
  const uint64_t before = host.chip().counters().cycles;
  host.ask(request, bytes);
  return host.chip().counters().cycles - before;
}

Result learn(Host& host, uint16_t label, const Bytes& bytes) {
  return host.ask({.operation = Operation::learn, .label = label}, bytes);
}

Result load(Host& host, uint16_t label, uint32_t radius, const Bytes& bytes) {
  return host.ask({.operation = Operation::load, .label = label, .radius = radius}, bytes);
}

Result read(Host& host, uint32_t unit, uint32_t address = 0) {
  return host.ask({.operation = Operation::read, .unit = unit, .address = address});
}

using radial::test::random_values;

TEST_CASE("the paper's chip learns in 140 cycles and recognises in 144, whatever it holds") {
  for (const uint32_t units : {1, 128, 449}) {
    Host host({.units = units});
    host.chip().settings.rule = {.start_radius = 9, .beta = 243, .conflict = Conflict::reduce};
    host.ask({.operation = Operation::clear});
    for (uint8_t value = 0; value < 3; ++value) {
      CHECK(cycles_of(host, {.operation = Operation::learn}, Bytes(128, value)) == 140);
      CHECK(cycles_of(host, {}, Bytes(128, value)) == 144);
      CHECK(host.latency() == 144 - 127);
    }
  }
}

TEST_CASE("DDA takes a clock for each bit of a radius, and each further rank takes 12") {
  Host host({});
  host.chip().settings.rule.conflict = Conflict::exclude;
  CHECK(cycles_of(host, {.operation = Operation::learn}, Bytes(128)) == 151);
  CHECK(cycles_of(host, {.ranks = 3}, Bytes(128)) == 144 + 2 * 12);
}

TEST_CASE("more lanes take fewer cycles") {
  Host host({.lanes = 8});
  CHECK(cycles_of(host, {}, Bytes(128)) == 128 / 8 + 16);
}

TEST_CASE("Figure 2: the zones count 34, 20 and 65, and only the third neuron stays") {
  Host host({.units = 3, .bytes = 2});
  host.chip().settings.rule = {
      .min_radius = 10, .middle_gain = 5, .core_gain = 10, .min_count = 50};
  const std::array<std::array<int, 3>, 3> hits = {{{1, 4, 4}, {0, 3, 5}, {5, 3, 0}}};
  const std::array<uint8_t, 3> zone_edges = {10, 20, 30};
  for (uint16_t n = 0; n < 3; ++n) {
    const uint8_t x = 100 * n;
    load(host, n, 30, {x, 0});
    for (size_t zone = 0; zone < 3; ++zone) {
      for (int hit = 0; hit < hits[n][zone]; ++hit) learn(host, n, {x, zone_edges[zone]});
    }
  }
  CHECK(host.chip().units().registers().count == Bytes{34, 20, 65});
  host.ask({.operation = Operation::end_pass});
  CHECK(host.chip().units().registers().used == Bytes{0, 0, 1});
}

TEST_CASE("a neuron in conflict shrinks as the rule says, and a full chip says so") {
  const auto radius_after_conflict = [](Conflict conflict, uint32_t min_radius) {
    Host host({.units = 1, .bytes = 2});
    host.chip().settings.rule = {.min_radius = min_radius, .beta = 192, .conflict = conflict};
    load(host, 0, 100, {7, 0});
    CHECK(learn(host, 1, {37, 40}).full);
    CHECK(read(host, 0).centre == 7);
    return read(host, 0).radius;
  };
  CHECK(radius_after_conflict(Conflict::keep, 0) == 100);
  CHECK(radius_after_conflict(Conflict::reduce, 0) == 75);
  CHECK(radius_after_conflict(Conflict::reduce, 80) == 80);
  CHECK(radius_after_conflict(Conflict::exclude, 0) == 49);
}

TEST_CASE("with random stalls, projection and ranking equal the C reference") {
  std::mt19937 random(1);
  const auto up_to = [&](uint32_t most) { return 1 + uint32_t(random() % most); };
  for (int trial = 0; trial < 60; ++trial) {
    const Shape shape{up_to(40), up_to(20), up_to(6), up_to(30), Metric(trial % 2)};
    const auto weights =
        random_values<int8_t>(random, size_t{shape.bytes} * shape.features, -128, 127);
    const auto biases = random_values<int32_t>(random, shape.bytes, 0, 1 << 22);
    const auto shifts = random_values<uint8_t>(random, shape.bytes, 14, 16);
    const auto centres = random_values<uint8_t>(random, size_t{shape.units} * shape.bytes, 0, 255);
    const auto labels = random_values<uint16_t>(random, shape.units, 0, 3);
    const auto radii = random_values<uint32_t>(random, shape.units, 0,
                                               int(max_radius(shape.metric, shape.bytes)) / 2);
    constexpr size_t kRows = 12;
    constexpr uint16_t kRanks = 3;
    auto codes = random_values<int16_t>(random, kRows * shape.features, -32767, 32767);
    codes[0] = INT16_MIN;

    Host host(shape);
    Chip& chip = host.chip();
    chip.settings.all_contend = trial % 3 == 0;
    chip.settings.margin = up_to(max_distance(shape.metric, shape.bytes) / 8);
    for (uint32_t o = 0; o < shape.bytes; ++o) {
      host.write({Coefficient::Kind::bias, o, 0, biases[o]});
      host.write({Coefficient::Kind::shift, o, 0, shifts[o]});
      for (uint32_t f = 0; f < shape.features; ++f) {
        host.write({Coefficient::Kind::weight, o, f, weights[o * shape.features + f]});
      }
    }
    for (size_t u = 0; u < shape.units; ++u) {
      const uint8_t* centre = &centres[u * shape.bytes];
      load(host, labels[u], radii[u], Bytes(centre, centre + shape.bytes));
    }

    std::vector<Result> results;
    Chip::Inputs in{.request = {true, {.ranks = kRanks}}};
    for (size_t sent = 0; results.size() < kRows * kRanks; chip.tick(in)) {
      in.code = {sent < codes.size() && up_to(3) > 1, codes[sent % codes.size()]};
      in.result_ready = up_to(20) == 1;
      sent += in.code.valid && chip.code_ready();
      if (in.result_ready && chip.result().valid) results.push_back(chip.result().data);
    }
    CHECK(chip.counters().stalled > 0);

    const radial_rce_encoder encoder{
        uint16_t(shape.features), uint16_t(shape.bytes), 16,
        weights.data(),           biases.data(),         shifts.data()};
    const radial_rce_network network{shape.units,
                                     encoder.bytes,
                                     radial_rce_metric(shape.metric),
                                     chip.settings.margin,
                                     centres.data(),
                                     radii.data(),
                                     labels.data(),
                                     chip.settings.all_contend};
    for (size_t row = 0; row < kRows; ++row) {
      Bytes bytes(shape.bytes);
      radial_rce_encode(&encoder, &codes[row * shape.features], bytes.data());
      std::array<radial_rce_match, kRanks> matches{};
      const Result* ranked = &results[row * kRanks];
      CHECK(int(ranked->status) ==
            int(radial_rce_classify(&network, bytes.data(), matches.data())));
      const uint32_t count = radial_rce_rank(&network, bytes.data(), matches.data(), kRanks);
      for (uint32_t rank = 0; rank < kRanks; ++rank) {
        CHECK(ranked[rank].found == (rank < count));
        CHECK(ranked[rank].unit == matches[rank].neuron);
        CHECK(ranked[rank].distance == matches[rank].distance);
      }
    }
  }
}

TEST_CASE("the estimate gives the gates and memory of the paper's Tables 2 and 3") {
  CHECK(estimated_gates({.units = 128}, kZonedUnitGates) == 197'800);
  CHECK(estimated_gates({.units = 449}, kZonedUnitGates) == 679'300);
  CHECK(estimated_gates({.units = 559}, kHplUnitGates) == 743'680);
  CHECK(estimated_gates({.units = 1026}, kPlainUnitGates) == 1'247'260);
  CHECK(memory_bytes({.units = 449}) == 57'472);
  CHECK(estimated_gates({.bytes = 32, .features = 128}, kPlainUnitGates) >
        estimated_gates({.bytes = 32}, kPlainUnitGates));
  CHECK(estimated_gates({.metric = Metric::l1}, kPlainUnitGates) <
        estimated_gates({}, kPlainUnitGates));
}

TEST_CASE("a trace shows a distance growing") {
  std::ostringstream text;
  Vcd vcd(text, 150e6);
  Host host({.units = 1, .bytes = 2});
  host.trace(vcd);
  load(host, 0, 1, {0, 0});
  host.ask({}, Bytes{30, 40});
  CHECK(text.str().find("1110000100 ") != std::string::npos);    // 900
  CHECK(text.str().find("100111000100 ") != std::string::npos);  // 2500
}

}  // namespace
}  // namespace radial::hw::rce
