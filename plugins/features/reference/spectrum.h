/* Band powers, log-mel spectra and cepstra: one method with different tables.
 *
 * A series is cut into overlapping frames. Each is gauged, Hann-windowed and transformed, and its
 * bins are weighed into bands. The bands' logarithms are averaged over each of `steps` equal
 * stretches of time, and may then go through a cosine transform.
 *
 * The transform is a plain DFT, not an FFT. Its sums are exact, so a vector unit or a bank of
 * multipliers may add them in any order, and a frame may be any multiple of 4 long. Sample n
 * has the phase of n + 1/2, which makes a frame symmetric about its middle and its quarters. */
#ifndef RADIAL_SPECTRUM_H
#define RADIAL_SPECTRUM_H

#include "series.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RADIAL_UNITY 2048     /* 1 in the Q11 cosines */
#define RADIAL_FULL_WEIGHT 64 /* 1 in the bins' Q6 weights */
#define RADIAL_DCT_BITS 10    /* fractional bits of `dct`: 128 bands of 14 bits add up in 32 */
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
  const int16_t* cosine; /* one period in 2 x frame entries */
  const uint8_t* band;   /* for each bin: it adds `weight` to this band... */
  const uint8_t* weight; /* ...and the rest to the band before, where those exist */
  const int16_t* dct;    /* cepstra x bands */
} radial_spectrum;

/* The measurements of a series' frames, by their numbers. */
typedef struct {
  /* log2 of the frame's energy, Q12. */
  int32_t (*level)(const void* series, uint32_t frame);
  /* Adds to `totals` log2 of each band's mean square over the floor, Q8 and at least 0. */
  void (*add_bands)(const void* series, uint32_t frame, int32_t* totals);
  const void* series;
  uint32_t count;
} radial_frames;

static inline uint32_t radial_count_frames(const radial_spectrum* spectrum, uint32_t length) {
  return length > spectrum->frame ? (length - spectrum->frame) / spectrum->hop + 1 : 1;
}

/* Writes steps x (cepstra, or else bands) features and returns their end. `totals` has an entry a
 * band. */
int32_t* radial_summarise_frames(const radial_spectrum* spectrum, const radial_frames* frames,
                                 int32_t* totals, int32_t* features);

/* Measures the frames of `series` and summarises them. `workspace` holds a frame. */
int32_t* radial_compute_spectrum(const radial_spectrum* spectrum, radial_series series,
                                 int16_t* workspace, int32_t* totals, int32_t* features);

#ifdef __cplusplus
}
#endif
#endif
