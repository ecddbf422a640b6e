/* Statistics of each channel of a window, and correlations between channels. */
#ifndef RADIAL_STATISTICS_H
#define RADIAL_STATISTICS_H

#include <stddef.h>

#include "series.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RADIAL_MOMENT_BITS 11 /* of gauged samples, so that fourth powers add up in 32 bits */
#define RADIAL_PARTNERS 5     /* a channel is correlated with this many before it, at most */

/* Bit numbers in `chosen`, and the order of a channel's features. */
enum {
  RADIAL_MEAN,         /* Q8 codes */
  RADIAL_DEVIATION,    /* Q8 codes */
  RADIAL_RMS,          /* Q8 codes, about the physical zero */
  RADIAL_MINIMUM,      /* codes */
  RADIAL_MAXIMUM,      /* codes */
  RADIAL_SKEWNESS,     /* Q12 */
  RADIAL_LOG_KURTOSIS, /* log2, Q12; 0 for a constant */
  RADIAL_CROSSINGS,    /* of the mean, per sample, Q12 */
  RADIAL_CORRELATIONS  /* Q12; with each partner, the earliest first */
};

typedef struct {
  uint32_t channels;
  uint32_t chosen;
  const int32_t* zero; /* for each channel, the code of a physical 0, within +-2^22 */
} radial_statistics;

/* Sums over the gauged samples d, with q = round(d^2 / 1024). */
typedef struct {
  radial_gauge gauge;
  int64_t squares, cubes, fourths; /* of d^2, d q and q^2 */
  int64_t crossings;
  int64_t products[RADIAL_PARTNERS];
} radial_moments;

static inline uint32_t radial_partners(const radial_statistics* statistics, uint32_t channel) {
  if (!(statistics->chosen >> RADIAL_CORRELATIONS & 1)) return 0;
  return channel < RADIAL_PARTNERS ? channel : RADIAL_PARTNERS;
}

/* Fills in `moments`, which must follow those of its partners. Channels lie `pitch` codes apart. */
void radial_sum_moments(radial_series series, size_t pitch, uint32_t partners,
                        radial_moments* moments);

/* Writes the features of `channel` from such moments, and returns their end. */
int32_t* radial_finish_statistics(const radial_statistics* statistics, uint32_t channel,
                                  uint32_t length, const radial_moments* moments,
                                  int32_t* features);

/* Writes the features of `length` rows and returns their end. `workspace` has an entry a channel.
 */
int32_t* radial_compute_statistics(const radial_statistics* statistics, const int16_t* rows,
                                   uint32_t length, radial_moments* workspace, int32_t* features);

#ifdef __cplusplus
}
#endif
#endif
