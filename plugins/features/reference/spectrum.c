#include "spectrum.h"

static int32_t radial_portable_level(const radial_spectrum* spectrum, radial_series frame,
                                     void* workspace) {
  const radial_gauge gauge = radial_measure(frame, RADIAL_MOMENT_BITS);
  uint64_t squares = 0;
  (void)spectrum;
  (void)workspace;
  for (uint32_t at = 0; at < frame.length; ++at) {
    const int32_t d = radial_gauged(&gauge, frame.samples[at * frame.stride]);
    squares += (uint32_t)(d * d);
  }
  return radial_frame_level(squares, &gauge);
}

/* Samples n and frame - n share a cosine and have opposite sines. The window makes sample 0 zero.
 */
static uint64_t radial_bin_power(const radial_spectrum* spectrum, const int16_t* shaped,
                                 uint32_t bin) {
  const uint32_t half = spectrum->frame / 2;
  int32_t real = shaped[half] * (int32_t)(bin & 1 ? -RADIAL_UNITY : RADIAL_UNITY);
  int32_t imaginary = 0;
  uint32_t phase = 0;
  for (uint32_t at = 1; at < half; ++at) {
    const int32_t early = shaped[at], late = shaped[spectrum->frame - at];
    phase += bin;
    if (phase >= spectrum->frame) phase -= spectrum->frame;
    real += (early + late) * spectrum->cosine[phase];
    imaginary += (early - late) * spectrum->sine[phase];
  }
  real >>= RADIAL_BIN_SHIFT;
  imaginary >>= RADIAL_BIN_SHIFT;
  return (uint64_t)((int64_t)real * real + (int64_t)imaginary * imaginary);
}

static void radial_portable_add_bands(const radial_spectrum* spectrum, radial_series frame,
                                      void* workspace, int32_t* totals) {
  const radial_gauge gauge = radial_measure(frame, spectrum->bits);
  int16_t* shaped = workspace;
  uint64_t rising = 0, falling = 0;
  uint32_t bin = 0;
  for (uint32_t at = 0; at < spectrum->frame; ++at) {
    const int32_t d =
        at < frame.length ? radial_gauged(&gauge, frame.samples[at * frame.stride]) : 0;
    shaped[at] = (int16_t)((d * (RADIAL_UNITY - spectrum->cosine[at]) + RADIAL_UNITY) >> 12);
  }
  for (uint32_t band = 0; band <= spectrum->bands; ++band) {
    for (; bin < spectrum->bins && spectrum->band[bin] == band; ++bin) {
      const uint64_t power = radial_bin_power(spectrum, shaped, bin + 1);
      rising += power * spectrum->weight[bin];
      falling += power * (uint32_t)(RADIAL_FULL_WEIGHT - spectrum->weight[bin]);
    }
    if (band > 0) totals[band - 1] += radial_band_level(spectrum, falling, &gauge);
    falling = rising;
    rising = 0;
  }
}

const radial_frame_kernels radial_portable_kernels = {radial_portable_level,
                                                      radial_portable_add_bands};

static radial_series radial_frame(const radial_spectrum* spectrum, radial_series series,
                                  uint32_t index) {
  series.samples += index * spectrum->hop * series.stride;
  if (series.length > spectrum->frame) series.length = spectrum->frame;
  return series;
}

/* Narrows the frames from *first to *last to those between the silences. */
static void radial_trim(const radial_spectrum* spectrum, radial_series series,
                        const radial_frame_kernels* kernels, void* workspace, uint32_t* first,
                        uint32_t* last) {
  int32_t loudest = INT32_MIN;
  const uint32_t end = *last;
  for (uint32_t index = 0; index <= end; ++index) {
    const int32_t level =
        kernels->level(spectrum, radial_frame(spectrum, series, index), workspace);
    if (level > loudest) loudest = level;
    if (level >= loudest - spectrum->trim) *last = index;
  }
  while (kernels->level(spectrum, radial_frame(spectrum, series, *first), workspace) <
         loudest - spectrum->trim) {
    ++*first;
  }
}

static int32_t* radial_finish_step(const radial_spectrum* spectrum, int32_t* totals,
                                   uint32_t frames, int32_t* features) {
  int32_t* levels = spectrum->cepstra ? totals : features;
  for (uint32_t band = 0; band < spectrum->bands; ++band) {
    levels[band] = (int32_t)((uint32_t)totals[band] / frames);
  }
  for (uint32_t order = 0; order < spectrum->cepstra; ++order) {
    const int16_t* basis = spectrum->dct + order * spectrum->bands;
    int32_t sum = 0;
    for (uint32_t band = 0; band < spectrum->bands; ++band) sum += levels[band] * basis[band] >> 8;
    features[order] = sum >> 3;
  }
  return features + (spectrum->cepstra ? spectrum->cepstra : spectrum->bands);
}

int32_t* radial_compute_spectrum(const radial_spectrum* spectrum, radial_series series,
                                 const radial_frame_kernels* kernels, void* workspace,
                                 int32_t* totals, int32_t* features) {
  uint32_t first = 0;
  uint32_t last =
      series.length > spectrum->frame ? (series.length - spectrum->frame) / spectrum->hop : 0;
  if (spectrum->trim) radial_trim(spectrum, series, kernels, workspace, &first, &last);
  for (uint32_t step = 0; step < spectrum->steps; ++step) {
    const uint32_t from = first + step * (last - first + 1) / spectrum->steps;
    const uint32_t to = first + (step + 1) * (last - first + 1) / spectrum->steps;
    uint32_t index = from;
    for (uint32_t band = 0; band < spectrum->bands; ++band) totals[band] = 0;
    do { /* with fewer frames than steps, a frame serves several */
      kernels->add_bands(spectrum, radial_frame(spectrum, series, index), workspace, totals);
    } while (++index < to);
    features = radial_finish_step(spectrum, totals, index - from, features);
  }
  return features;
}
