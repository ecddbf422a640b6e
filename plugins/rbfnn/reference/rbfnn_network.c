#include "rbfnn_network.h"

const uint8_t rbfnn_octave[16] = {255, 244, 234, 224, 214, 205, 197, 188,
                                  180, 173, 165, 158, 152, 145, 139, 133};

uint16_t rbfnn_distance(const uint8_t* inputs, const uint8_t* centre, int count) {
  int32_t sum = 0;
  for (int i = 0; i < count; ++i) {
    const int32_t difference = (int32_t)inputs[i] - centre[i];
    sum += (difference * difference) >> 4;
  }
  return (uint16_t)sum;
}

int rbfnn_pulses(const rbfnn_network* network, int unit, const uint8_t* inputs) {
  const rbfnn_unit* gaussian = &network->units[unit];
  const unsigned index =
      (unsigned)rbfnn_distance(inputs, gaussian->centre, network->input_count) >> gaussian->width;
  if (index >= 128) return 0;
  return rbfnn_octave[index & 15] >> (index >> 4) >> (RBFNN_MAX_FRAME_BITS - network->frame_bits);
}

int rbfnn_product(int pulses, int weight) { return (int)((int32_t)pulses * weight / 32768); }

int rbfnn_output(const rbfnn_network* network, const uint8_t* inputs) {
  int count = rbfnn_product((1 << network->frame_bits) - 1, network->bias);
  for (int unit = 0; unit < network->unit_count; ++unit) {
    count += rbfnn_product(rbfnn_pulses(network, unit, inputs), network->units[unit].weight);
  }
  return count;
}
