/* Band powers, log-mel spectra and cepstra: one method with different tables.
 *
 * A series is cut into overlapping frames. Each is gauged, Hann-windowed and transformed, and its
 * bins are weighed into bands. The bands' logarithms are averaged over each of `steps` equal
 * stretches of time, and may then go through a cosine transform.
 *
 * The transform is a plain DFT, not an FFT. Its sums are exact, so a vector unit or a bank of
 * multipliers may add them in any order, and a frame may have any even length. */
#ifndef RADIAL_SPECTRUM_H
#define RADIAL_SPECTRUM_H

#include "series.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RADIAL_UNITY 2048     /* 1 in the Q11 tables */
#define RADIAL_FULL_WEIGHT 64 /* 1 in the bins' Q6 weights */
#define RADIAL_BIN_SHIFT 7    /* bits dropped before squaring: weighted powers stay below 2^53 */

typedef struct {
  uint32_t frame, hop; /* in samples; a series shorter than a frame is padded with its mean */
  int32_t bits;        /* of gauged samples: at most 13, and frame x 2^bits <= 2^20 */
  uint32_t bins;       /* bins 1 to `bins` are used */
  uint32_t bands;
  uint32_t steps;
  uint32_t cepstra; /* coefficients a step; 0 gives the bands themselves */
  int32_t trim;     /* end frames this far below the loudest are silence (log2, Q12); 0 keeps all */
  int32_t floor;    /* log2, Q12, of the band sum that reads 0: a mean square of 1/64 code^2 */
  const int16_t* cosine; /* one period, `frame` entries */
  const int16_t* sine;
  const uint8_t* band;   /* for each bin: it adds `weight` to this band... */
  const uint8_t* weight; /* ...and the rest to the band before, where those exist */
  const int16_t* dct;    /* cepstra x bands */
} radial_spectrum;

/* The two measurements of a frame, which a faster machine may bring its own way. */
typedef struct {
  /* radial_frame_level() of the sum of the gauged samples' squares. */
  int32_t (*level)(const radial_spectrum* spectrum, radial_series frame, void* workspace);
  /* Adds radial_band_level() of each band to `totals`. */
  void (*add_bands)(const radial_spectrum* spectrum, radial_series frame, void* workspace,
                    int32_t* totals);
} radial_frame_kernels;

/* The portable kernels. Their workspace is `frame` int16_t. */
extern const radial_frame_kernels radial_portable_kernels;

/* log2 of a frame's energy, Q12. */
static inline int32_t radial_frame_level(uint64_t squares, const radial_gauge* gauge) {
  return radial_log2(squares) + radial_power_exponent(gauge);
}

/* log2 of a band's mean square over the floor, Q8. */
static inline int32_t radial_band_level(const radial_spectrum* spectrum, uint64_t sum,
                                        const radial_gauge* gauge) {
  const int32_t level = radial_frame_level(sum, gauge) - spectrum->floor;
  return level > 0 ? level >> 4 : 0;
}

/* Writes steps x (cepstra, or else bands) features and returns their end. `totals` has an entry a
 * band. */
int32_t* radial_compute_spectrum(const radial_spectrum* spectrum, radial_series series,
                                 const radial_frame_kernels* kernels, void* workspace,
                                 int32_t* totals, int32_t* features);

#ifdef __cplusplus
}
#endif
#endif
