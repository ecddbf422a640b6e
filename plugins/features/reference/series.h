/* One channel of a window, and the block floating point that features see it through. */
#ifndef RADIAL_SERIES_H
#define RADIAL_SERIES_H

#include <stddef.h>
#include <stdint.h>

#include "fixed.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RADIAL_MISSING_CODE INT16_MIN
#define RADIAL_MAX_SAMPLES (1L << 22) /* in a window; no sum overflows up to here */

/* Whether there is no value at all among `count` codes. */
static inline int radial_is_blank(const int16_t* codes, size_t count) {
  while (count > 0 && codes[count - 1] == RADIAL_MISSING_CODE) --count;
  return count == 0;
}

typedef struct {
  const int16_t* samples; /* none missing */
  uint32_t length;        /* at least 1 */
  uint32_t stride;
} radial_series;

/* Maps a series to its differences from the mean, scaled by a power of two to fill a given number
 * of bits, so that a quiet series is measured as finely as a loud one. */
typedef struct {
  int16_t low, high;
  int32_t mean;   /* Q8, rounded down */
  int16_t centre; /* the scaled mean, counted from `low` */
  uint8_t up;     /* the scale is 2^(up - down); one of the two is 0 */
  uint8_t down;
} radial_gauge;

static inline radial_gauge radial_make_gauge(int16_t low, int16_t high, int64_t sum,
                                             uint32_t length, int32_t bits) {
  const int32_t spare = bits - 1 - radial_top_bit((uint64_t)(high - low));
  const uint32_t above_low = (uint32_t)(((uint64_t)(sum - (int64_t)low * length) << 8) / length);
  radial_gauge gauge;
  gauge.low = low;
  gauge.high = high;
  gauge.mean = (int32_t)low * 256 + (int32_t)above_low;
  gauge.up = (uint8_t)(spare > 0 ? spare : 0);
  gauge.down = (uint8_t)(spare < 0 ? -spare : 0);
  gauge.centre = (int16_t)(above_low << gauge.up >> (8 + gauge.down));
  return gauge;
}

/* Less than 2^bits in magnitude. */
static inline int32_t radial_gauged(const radial_gauge* gauge, int16_t sample) {
  return (((int32_t)sample - gauge->low) << gauge->up >> gauge->down) - gauge->centre;
}

/* What to add to the Q12 logarithm of a gauged power to have it in codes squared. */
static inline int32_t radial_power_exponent(const radial_gauge* gauge) {
  return 2 * RADIAL_OCTAVE * (int32_t)(gauge->down - gauge->up);
}

radial_gauge radial_measure(radial_series series, int32_t bits);

#ifdef __cplusplus
}
#endif
#endif
