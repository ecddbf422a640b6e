#include "rce.h"

#include <stddef.h>

static int32_t rce_code_value(int16_t code) { return code == INT16_MIN ? 0 : code; }

static uint8_t rce_top_byte(int16_t code, unsigned bits) {
  const int32_t raised = rce_code_value(code) + ((int32_t)1 << (bits - 1));
  return (uint8_t)(((uint32_t)raised << 8) >> bits);
}

static uint8_t rce_project(const radial_rce_encoder* encoder, const int16_t* codes, size_t output) {
  const int8_t* weights = encoder->weights + output * encoder->features;
  uint32_t sum = (uint32_t)encoder->biases[output];
  for (size_t i = 0; i < encoder->features; ++i) {
    sum += (uint32_t)(weights[i] * rce_code_value(codes[i]));
  }
  if (sum > INT32_MAX) return 0; /* negative */
  sum >>= encoder->shifts[output];
  return (uint8_t)(sum > UINT8_MAX ? UINT8_MAX : sum);
}

uint32_t radial_rce_count_values(const int16_t* codes, uint32_t features) {
  uint16_t missing = 0; /* as wide as a code, which lets compilers use vectors */
  for (uint32_t i = 0; i < features; ++i) missing = (uint16_t)(missing + (codes[i] == INT16_MIN));
  return features - missing;
}

uint32_t radial_rce_count_saturated(const int16_t* codes, uint32_t features, int code_bits) {
  const int16_t top = (int16_t)((1 << (code_bits - 1)) - 1), bottom = (int16_t)-top;
  uint16_t count = 0;
  for (uint32_t i = 0; i < features; ++i) {
    count = (uint16_t)(count + (codes[i] == top) + (codes[i] == bottom));
  }
  return count;
}

void radial_rce_encode(const radial_rce_encoder* encoder, const int16_t* codes, uint8_t* bytes) {
  for (size_t i = 0; i < encoder->bytes; ++i) {
    bytes[i] = encoder->weights ? rce_project(encoder, codes, i)
                                : rce_top_byte(codes[i], encoder->code_bits);
  }
}

static radial_rce_match rce_measure(const radial_rce_network* network, const uint8_t* bytes,
                                    uint32_t neuron) {
  const uint8_t* centre = network->centres + (size_t)neuron * network->bytes;
  const uint32_t radius = network->radii[neuron];
  const int squared = network->metric == RADIAL_RCE_L2;
  radial_rce_match match = {neuron, 0, network->labels[neuron], 0, 0};
  for (size_t i = 0; i < network->bytes; ++i) {
    const uint32_t gap =
        (uint32_t)(bytes[i] > centre[i] ? bytes[i] - centre[i] : centre[i] - bytes[i]);
    match.distance += squared ? gap * gap : gap;
  }
  match.fired = match.distance <= (squared ? radius * radius : radius);
  match.contends = match.fired || network->all_contend;
  return match;
}

static int rce_beats(const radial_rce_match* a, const radial_rce_match* b) {
  return a->contends != b->contends ? a->contends : a->distance < b->distance;
}

uint32_t radial_rce_rank(const radial_rce_network* network, const uint8_t* bytes,
                         radial_rce_match* matches, uint32_t k) {
  uint32_t count = 0;
  for (uint32_t neuron = 0; neuron < network->neurons && k > 0; ++neuron) {
    const radial_rce_match match = rce_measure(network, bytes, neuron);
    /* It contests the place of its own class, else a free place, else the last. */
    uint32_t place = 0;
    while (place < count && matches[place].label != match.label) ++place;
    if (place == k) --place;
    if (place == count) {
      ++count;
    } else if (!rce_beats(&match, &matches[place])) {
      continue;
    }
    for (; place > 0 && rce_beats(&match, &matches[place - 1]); --place) {
      matches[place] = matches[place - 1];
    }
    matches[place] = match;
  }
  return count;
}

radial_rce_status radial_rce_classify(const radial_rce_network* network, const uint8_t* bytes,
                                      radial_rce_match* winner) {
  radial_rce_match best[2] = {{0}, {0}};
  radial_rce_rank(network, bytes, best, 2);
  *winner = best[0];
  if (!best[0].fired) return RADIAL_RCE_UNKNOWN;
  return best[1].contends && best[1].distance - best[0].distance <= network->margin
             ? RADIAL_RCE_UNCERTAIN
             : RADIAL_RCE_IDENTIFIED;
}
