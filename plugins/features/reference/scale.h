/* The last step for every kind of feature: raw 32-bit values to codes. */
#ifndef RADIAL_SCALE_H
#define RADIAL_SCALE_H

#include <stdint.h>

#define RADIAL_FEATURE_BITS 12
#define RADIAL_FEATURE_LIMIT 2047

typedef struct {
  int32_t centre;
  int16_t gain;
  int16_t shift; /* 1 to 40 */
} radial_scale;

/* (raw - centre) x gain / 2^shift, rounded half up and saturated. */
static inline int16_t radial_scale_feature(const radial_scale* scale, int32_t raw) {
  const int64_t product = ((int64_t)raw - scale->centre) * scale->gain;
  const int64_t code = ((product >> (scale->shift - 1)) + 1) >> 1;
  const int64_t capped = code < RADIAL_FEATURE_LIMIT ? code : RADIAL_FEATURE_LIMIT;
  return (int16_t)(capped > -RADIAL_FEATURE_LIMIT ? capped : -RADIAL_FEATURE_LIMIT);
}

#endif
