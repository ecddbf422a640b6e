/* RCE recognition in portable C99: the arithmetic that every other implementation must equal.
 * It uses no heap, no floating point and a few words of stack. */
#ifndef RADIAL_RCE_H
#define RADIAL_RCE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Turns a row of codes into the bytes that the neurons see. A missing code, INT16_MIN, is 0.
 *
 * With weights: byte = clamp((bias + sum of weight x code) >> shift, 0, 255), summed modulo 2^32.
 * Without:      byte = 128 + the top 8 bits of the code, and `bytes` equals `features`. */
typedef struct {
  uint16_t features;
  uint16_t bytes;
  uint8_t code_bits;
  const int8_t* weights; /* [bytes][features], or NULL */
  const int32_t* biases; /* [bytes] */
  const uint8_t* shifts; /* [bytes], each below 32 */
} radial_rce_encoder;

typedef enum { RADIAL_RCE_L2, RADIAL_RCE_L1 } radial_rce_metric;

/* An L2 distance is the sum of squares, and is compared with the square of a radius. */
typedef struct {
  uint32_t neurons;
  uint16_t bytes;
  radial_rce_metric metric;
  uint32_t margin;        /* how much farther than the winner a rival may lie */
  const uint8_t* centres; /* [neurons][bytes] */
  const uint32_t* radii;  /* [neurons] */
  const uint16_t* labels; /* [neurons] */
  /* 0: as in the paper, the neurons that fire contend for a row. 1: all of them do, so the nearest
   * wins, and its radius says only whether the row is known. */
  uint8_t all_contend;
} radial_rce_network;

typedef enum {
  RADIAL_RCE_IDENTIFIED,
  RADIAL_RCE_UNCERTAIN, /* a neuron of another class contends, within the margin */
  RADIAL_RCE_UNKNOWN    /* the winner does not fire */
} radial_rce_status;

typedef struct {
  uint32_t neuron;
  uint32_t distance;
  uint16_t label;
  uint8_t fired; /* distance <= radius */
  uint8_t contends;
} radial_rce_match;

/* How many of a row's codes are not missing. A model calls a row with too few unknown. */
uint32_t radial_rce_count_values(const int16_t* codes, uint32_t features);

/* How many are at either end of their range. A model calls a row with too many unknown. */
uint32_t radial_rce_count_saturated(const int16_t* codes, uint32_t features, int code_bits);

void radial_rce_encode(const radial_rce_encoder* encoder, const int16_t* codes, uint8_t* bytes);

/* Writes the best neuron of each of the `k` best classes, best first, and returns how many there
 * are. Contenders come before the others, then nearer ones, then those of lower index. */
uint32_t radial_rce_rank(const radial_rce_network* network, const uint8_t* bytes,
                         radial_rce_match* matches, uint32_t k);

/* Finds the best neuron of a network that has at least one. */
radial_rce_status radial_rce_classify(const radial_rce_network* network, const uint8_t* bytes,
                                      radial_rce_match* winner);

#ifdef __cplusplus
}
#endif

#endif
