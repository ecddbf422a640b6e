#include "spectrum.h"

/* Finds the first and the last frame that are not silence. */
static void radial_trim(const radial_frames* frames, int32_t trim, uint32_t* first,
                        uint32_t* last) {
  int32_t loudest = INT32_MIN;
  for (uint32_t index = 0; index < frames->count; ++index) {
    const int32_t level = frames->level(frames->series, index);
    if (level > loudest) loudest = level;
    if (level >= loudest - trim) *last = index;
  }
  while (frames->level(frames->series, *first) < loudest - trim) ++*first;
}

static int32_t* radial_take_cepstra(const radial_spectrum* spectrum, const int32_t* levels,
                                    int32_t* features) {
  const int16_t* basis = spectrum->dct;
  for (uint32_t order = 0; order < spectrum->cepstra; ++order, basis += spectrum->bands) {
    int32_t sum = 0;
    for (uint32_t band = 0; band < spectrum->bands; ++band)
      sum += (int32_t)(int16_t)levels[band] * basis[band];
    *features++ = sum >> RADIAL_DCT_BITS;
  }
  return features;
}

int32_t* radial_summarise_frames(const radial_spectrum* spectrum, const radial_frames* frames,
                                 int32_t* totals, int32_t* features) {
  const uint32_t bands = spectrum->bands;
  uint32_t first = 0, last = frames->count - 1;
  if (spectrum->trim) radial_trim(frames, spectrum->trim, &first, &last);
  for (uint32_t step = 0, from = first; step < spectrum->steps; ++step) {
    const uint32_t to = first + (step + 1) * (last - first + 1) / spectrum->steps;
    const uint32_t count = to > from ? to - from : 1; /* one frame may serve several steps */
    int32_t* levels = spectrum->cepstra ? totals : features;
    for (uint32_t band = 0; band < bands; ++band) levels[band] = 0;
    for (uint32_t index = from; index < from + count; ++index)
      frames->add_bands(frames->series, index, levels);
    for (uint32_t band = 0; count > 1 && band < bands; ++band) levels[band] /= (int32_t)count;
    features =
        spectrum->cepstra ? radial_take_cepstra(spectrum, levels, features) : features + bands;
    from = to;
  }
  return features;
}
