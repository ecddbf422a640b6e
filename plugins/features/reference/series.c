#include "series.h"

radial_gauge radial_measure(radial_series series, int32_t bits) {
  int16_t low = INT16_MAX, high = INT16_MIN;
  int64_t sum = 0;
  for (uint32_t at = 0; at < series.length; ++at) {
    const int16_t sample = series.samples[at * series.stride];
    if (sample < low) low = sample;
    if (sample > high) high = sample;
    sum += sample;
  }
  return radial_make_gauge(low, high, sum, series.length, bits);
}
