/* The measurement of single frames; see spectrum.h. */
#include "spectrum.h"

typedef struct {
  const radial_spectrum* spectrum;
  radial_series series;
  int16_t* shaped;
} radial_framed_series;

/* Leaves the frame's gauged samples in `shaped`, and returns their power exponent. */
static int32_t radial_load_frame(const radial_framed_series* framed, uint32_t index) {
  const radial_spectrum* spectrum = framed->spectrum;
  radial_series frame = framed->series;
  frame.samples += index * spectrum->hop * frame.stride;
  if (frame.length > spectrum->frame) frame.length = spectrum->frame;
  const radial_gauge gauge = radial_measure(frame, spectrum->bits);
  for (uint32_t at = 0; at < spectrum->frame; ++at) {
    framed->shaped[at] =
        (int16_t)(at < frame.length ? radial_gauged(&gauge, frame.samples[at * frame.stride]) : 0);
  }
  return radial_power_exponent(&gauge);
}

static int32_t radial_frame_level(const void* series, uint32_t index) {
  const radial_framed_series* framed = series;
  const int32_t exponent = radial_load_frame(framed, index);
  uint32_t squares = 0;
  for (uint32_t at = 0; at < framed->spectrum->frame; ++at) {
    squares += (uint32_t)((int32_t)framed->shaped[at] * framed->shaped[at]);
  }
  return radial_log2(squares) + exponent;
}

/* A sample and its mirror image share a cosine, and have opposite sines. */
static uint64_t radial_bin_power(const radial_spectrum* spectrum, const int16_t* shaped,
                                 uint32_t bin) {
  const uint32_t period = 2 * spectrum->frame, quarter = spectrum->frame / 2;
  int32_t real = 0, imaginary = 0;
  for (uint32_t at = 0, phase = bin; at < spectrum->frame / 2; ++at) {
    const int32_t early = shaped[at], late = shaped[spectrum->frame - 1 - at];
    const uint32_t ahead = phase + quarter;
    real += (early + late) * spectrum->cosine[phase];
    imaginary += (early - late) * spectrum->cosine[ahead < period ? ahead : ahead - period];
    phase += 2 * bin;
    if (phase >= period) phase -= period;
  }
  real >>= RADIAL_BIN_SHIFT;
  imaginary >>= RADIAL_BIN_SHIFT;
  return (uint64_t)((int64_t)real * real + (int64_t)imaginary * imaginary);
}

static void radial_add_bands(const void* series, uint32_t index, int32_t* totals) {
  const radial_framed_series* framed = series;
  const radial_spectrum* spectrum = framed->spectrum;
  const int32_t exponent = radial_load_frame(framed, index) - spectrum->floor;
  uint64_t rising = 0, falling = 0;
  for (uint32_t at = 0; at < spectrum->frame; ++at) {
    const int32_t hann = RADIAL_UNITY - spectrum->cosine[2 * at + 1]; /* Q12 */
    framed->shaped[at] = (int16_t)((framed->shaped[at] * hann + RADIAL_UNITY) >> 12);
  }
  for (uint32_t band = 0, bin = 0; band <= spectrum->bands; ++band) {
    for (; bin < spectrum->bins && spectrum->band[bin] == band; ++bin) {
      const uint64_t power = radial_bin_power(spectrum, framed->shaped, bin + 1);
      rising += power * spectrum->weight[bin];
      falling += power * (uint32_t)(RADIAL_FULL_WEIGHT - spectrum->weight[bin]);
    }
    const int32_t level = radial_log2(falling) + exponent;
    if (band > 0 && level > 0) totals[band - 1] += level >> 4;
    falling = rising;
    rising = 0;
  }
}

int32_t* radial_compute_spectrum(const radial_spectrum* spectrum, radial_series series,
                                 int16_t* workspace, int32_t* totals, int32_t* features) {
  const radial_framed_series framed = {spectrum, series, workspace};
  const radial_frames frames = {radial_frame_level, radial_add_bands, &framed,
                                radial_count_frames(spectrum, series.length)};
  return radial_summarise_frames(spectrum, &frames, totals, features);
}
