#include "hwblocks/rce/neuron_units.hpp"

#include <algorithm>
#include <span>

namespace radial::hw::rce {
namespace {

constexpr uint8_t kDigitMask = (1 << kSearchBits) - 1;

uint8_t key_digit(uint32_t distance, uint8_t contends, int distance_width, uint32_t digit) {
  const uint32_t key = (contends ^ 1U) << distance_width | distance;
  return key >> digit * kSearchBits & kDigitMask;
}

template <Metric kMetric>
void add_gaps(uint8_t byte, const uint8_t* __restrict centres, std::span<uint32_t> distances) {
  for (size_t u = 0; u < distances.size(); ++u) {
    // Written in 16 bits, so that it compiles to 16-bit lanes.
    const auto gap = static_cast<int16_t>(byte - centres[u]);
    const int16_t size = std::max(gap, static_cast<int16_t>(-gap));
    distances[u] += static_cast<uint16_t>(kMetric == Metric::l2 ? gap * gap : size);
  }
}

}  // namespace

NeuronUnits::NeuronUnits(const Shape& shape)
    : shape_(shape), memory_(size_t{shape.bytes} * shape.units) {
  const auto size = [&](auto&... arrays) { (arrays.resize(shape.units), ...); };
  size(q_.used, q_.label, q_.radius, q_.count, q_.distance, q_.fired, q_.contends, q_.candidate,
       q_.reported, q_.ally, q_.conflict, q_.zone);
}

uint8_t NeuronUnits::lowest_digit(uint32_t digit) const {
  const int width = distance_bits(shape_.metric, shape_.bytes);
  uint8_t lowest = kDigitMask;
  for (size_t u = 0; u < shape_.units; ++u) {
    const uint8_t shown = key_digit(q_.distance[u], q_.contends[u], width, digit);
    lowest = std::min(lowest, q_.candidate[u] != 0 ? shown : kDigitMask);
  }
  return lowest;
}

void NeuronUnits::tick(const Command& command, const Feedback& feedback, const Settings& settings) {
  const Rule& rule = settings.rule;
  switch (command.step) {
    case Step::accumulate:
      return accumulate(command, feedback.vacancy);
    case Step::fire:
      return fire(settings.all_contend);
    case Step::enter:
    case Step::search:
    case Step::challenge:
      return recognise(command, feedback);
    case Step::match:
    case Step::middle:
    case Step::core:
    case Step::count:
      return count_activation(command, rule);
    case Step::shrink:
    case Step::floor:
    case Step::regrow:
      return decide_radius(command, rule);
    case Step::commit:
      if (!feedback.covered && feedback.vacancy < shape_.units) commit(command, feedback.vacancy);
      return;
    case Step::prune:
      return prune(rule.min_count);
    case Step::clear:
      return std::fill(q_.used.begin(), q_.used.end(), 0);
    default:
      return;
  }
}

void NeuronUnits::accumulate(const Command& command, uint32_t vacancy) {
  if (command.index == 0) std::ranges::fill(q_.distance, 0);
  const uint32_t first = command.index * shape_.lanes;
  const uint32_t lanes = std::min(shape_.lanes, shape_.bytes - first);
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    uint8_t* centres = &memory_[size_t{first + lane} * shape_.units];
    const uint8_t byte = command.beat[lane];
    if (shape_.metric == Metric::l2) {
      add_gaps<Metric::l2>(byte, centres, q_.distance);
    } else {
      add_gaps<Metric::l1>(byte, centres, q_.distance);
    }
    if (vacancy < shape_.units) centres[vacancy] = byte;
  }
}

// The steps of recognition work on local copies: a store to a byte could alias any member, which
// would stop the compiler from vectorising.
void NeuronUnits::fire(bool all_contend) {
  const Shape shape = shape_;
  const std::span used(q_.used), fired(q_.fired), contends(q_.contends);
  const std::span distance(q_.distance), radius(q_.radius);
  for (size_t u = 0; u < shape.units; ++u) {
    fired[u] = used[u] & (distance[u] <= reach(shape.metric, radius[u]));
  }
  std::ranges::copy(all_contend ? used : fired, contends.begin());
  std::ranges::fill(q_.reported, 0);
}

void NeuronUnits::recognise(const Command& command, const Feedback& feedback) {
  const Shape shape = shape_;
  const std::span used(q_.used), contends(q_.contends);
  const std::span candidate(q_.candidate), reported(q_.reported);
  const std::span distance(q_.distance);
  const std::span label(q_.label);
  if (command.step == Step::enter) {
    for (size_t u = 0; u < shape.units; ++u) candidate[u] = used[u] & (reported[u] ^ 1);
  } else if (command.step == Step::search) {
    const int width = distance_bits(shape.metric, shape.bytes);
    const uint32_t digit = command.index;
    const uint8_t lowest = feedback.lowest_digit;
    for (size_t u = 0; u < shape.units; ++u) {
      candidate[u] &= key_digit(distance[u], contends[u], width, digit) == lowest;
    }
  } else {
    const uint16_t winner = feedback.winner_label;
    for (size_t u = 0; u < shape.units; ++u) reported[u] |= label[u] == winner;
  }
}

void NeuronUnits::count_activation(const Command& command, const Rule& rule) {
  const Metric metric = shape_.metric;
  if (command.step == Step::match) {
    for (size_t u = 0; u < shape_.units; ++u) {
      q_.ally[u] = q_.fired[u] & (q_.label[u] == command.request.label);
      q_.conflict[u] = q_.fired[u] ^ q_.ally[u];
    }
    return;
  }
  for (size_t u = 0; u < shape_.units; ++u) {
    if (q_.ally[u] == 0) continue;
    if (command.step == Step::middle) {
      // d <= (r + Rmin) / 2, with both sides doubled to stay exact.
      const bool inside =
          q_.distance[u] * reach(metric, 2) <= reach(metric, q_.radius[u] + rule.min_radius);
      q_.zone[u] = inside ? Zone::middle : Zone::rim;
    } else if (command.step == Step::core) {
      if (q_.distance[u] <= reach(metric, rule.min_radius)) q_.zone[u] = Zone::core;
    } else {
      const std::array<int, 3> gains = {1, rule.middle_gain, rule.core_gain};
      const int gain = gains[static_cast<size_t>(q_.zone[u])];
      q_.count[u] = std::min<int>(q_.count[u] + gain, rule.max_count);
    }
  }
}

void NeuronUnits::decide_radius(const Command& command, const Rule& rule) {
  if (rule.conflict == Conflict::keep) return;
  for (size_t u = 0; u < shape_.units; ++u) {
    if (q_.conflict[u] == 0) continue;
    uint32_t& radius = q_.radius[u];
    if (command.step == Step::shrink) {
      radius = rule.conflict == Conflict::reduce ? reduced(radius, rule.beta) : 0;
    } else if (command.step == Step::floor) {
      radius = std::max(radius, rule.min_radius);
    } else if (const uint32_t trial = radius | 1U << command.index;
               reach(shape_.metric, trial) < q_.distance[u]) {
      radius = trial;
    }
  }
}

void NeuronUnits::commit(const Command& command, uint32_t unit) {
  q_.used[unit] = 1;
  q_.label[unit] = command.request.label;
  q_.radius[unit] = command.radius;
  q_.count[unit] = 0;
}

void NeuronUnits::prune(uint8_t min_count) {
  for (size_t u = 0; u < shape_.units; ++u) {
    q_.used[u] &= q_.count[u] >= min_count;
    q_.count[u] = 0;
  }
}

}  // namespace radial::hw::rce
