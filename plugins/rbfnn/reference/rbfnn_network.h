/* The pulse-mode radial-basis network: inputs, Gaussian units, one output neuron.
 *
 * A value is a count of pulses in a frame of Tf = 2^frame_bits clocks. Every operation rounds as
 * the pulse circuit does, so these functions give the circuit's results bit for bit. */
#ifndef RBFNN_NETWORK_H
#define RBFNN_NETWORK_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  RBFNN_MAX_INPUTS = 9,
  RBFNN_MAX_UNITS = 32,
  RBFNN_MIN_FRAME_BITS = 4,
  RBFNN_MAX_FRAME_BITS = 8,
  RBFNN_MAX_WIDTH = 10,
  RBFNN_MAX_WEIGHT = 32767
};

typedef struct {
  uint8_t centre[RBFNN_MAX_INPUTS];
  uint8_t width;  /* the response halves for every 16 << width of distance */
  int16_t weight; /* Q0.15, within +-RBFNN_MAX_WEIGHT */
} rbfnn_unit;

typedef struct {
  uint8_t input_count;
  uint8_t unit_count;
  uint8_t frame_bits;
  int16_t bias; /* the weight of a unit that always gives Tf - 1 pulses */
  rbfnn_unit units[RBFNN_MAX_UNITS];
} rbfnn_network;

/* round(255 * 2^(-i / 16)): one octave of the Gaussian. Shifts give the other seven. */
extern const uint8_t rbfnn_octave[16];

/* The sum of floor((input - centre)^2 / 16), which fits 16 bits. */
uint16_t rbfnn_distance(const uint8_t* inputs, const uint8_t* centre, int count);

/* The pulses that a unit gives in one frame: 0 to Tf - 1. */
int rbfnn_pulses(const rbfnn_network* network, int unit, const uint8_t* inputs);

/* What a pulse multiplier makes of `pulses`: pulses * weight / 2^15, rounded towards zero. */
int rbfnn_product(int pulses, int weight);

/* The output neuron's count. Training makes Tf / 2 stand for a full edge. */
int rbfnn_output(const rbfnn_network* network, const uint8_t* inputs);

#ifdef __cplusplus
}
#endif
#endif
