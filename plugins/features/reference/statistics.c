#include "statistics.h"

int32_t* radial_finish_statistics(const radial_statistics* statistics, uint32_t channel,
                                  uint32_t length, const radial_moments* moments,
                                  int32_t* features) {
  const radial_gauge* gauge = &moments->gauge;
  const int32_t log_length = radial_log2(length);
  const int32_t log_squares = radial_log2((uint64_t)moments->squares);
  const int64_t level = gauge->mean - (int64_t)statistics->zero[channel] * 256;
  const int32_t deviation = radial_root(
      (uint64_t)moments->squares, log_length - radial_power_exponent(gauge) - 16 * RADIAL_OCTAVE);
  const uint32_t partners = radial_partners(statistics, channel);
  const int32_t log_kurtosis =
      radial_log2((uint64_t)moments->fourths) + 20 * RADIAL_OCTAVE + log_length - 2 * log_squares;
  const int32_t values[RADIAL_CORRELATIONS] = {
      gauge->mean,
      deviation,
      radial_root((uint64_t)(level * level + (int64_t)deviation * deviation), 0),
      gauge->low,
      gauge->high,
      radial_ratio(moments->cubes, ((3 * log_squares - log_length) >> 1) - 22 * RADIAL_OCTAVE),
      moments->fourths ? log_kurtosis : 0,
      radial_ratio(moments->crossings, log_length - 12 * RADIAL_OCTAVE)};

  for (uint32_t which = 0; which < RADIAL_CORRELATIONS; ++which) {
    if (statistics->chosen >> which & 1) *features++ = values[which];
  }
  for (uint32_t partner = 0; partner < partners; ++partner) {
    const int32_t log_other = radial_log2((uint64_t)(moments - partners + partner)->squares);
    *features++ = radial_ratio(moments->products[partner],
                               ((log_squares + log_other) >> 1) - 12 * RADIAL_OCTAVE);
  }
  return features;
}

void radial_sum_moments(radial_series series, size_t pitch, uint32_t partners,
                        radial_moments* moments) {
  const radial_moments* others = moments - partners;
  int32_t previous = 0;
  *moments = (radial_moments){.gauge = radial_measure(series, RADIAL_MOMENT_BITS)};
  for (uint32_t at = 0; at < series.length; ++at) {
    const int16_t* sample = series.samples + at * series.stride;
    const int32_t d = radial_gauged(&moments->gauge, *sample);
    const int32_t q = (d * d + 512) >> 10;
    moments->squares += d * d;
    moments->cubes += d * q;
    moments->fourths += q * q;
    moments->crossings += at > 0 && (d < 0) != (previous < 0);
    for (uint32_t partner = 0; partner < partners; ++partner) {
      moments->products[partner] +=
          d * radial_gauged(&others[partner].gauge, *(sample - (partners - partner) * pitch));
    }
    previous = d;
  }
}

int32_t* radial_compute_statistics(const radial_statistics* statistics, const int16_t* rows,
                                   uint32_t length, radial_moments* workspace, int32_t* features) {
  for (uint32_t channel = 0; channel < statistics->channels; ++channel) {
    const radial_series series = {rows + channel, length, statistics->channels};
    radial_sum_moments(series, 1, radial_partners(statistics, channel), &workspace[channel]);
    features = radial_finish_statistics(statistics, channel, length, &workspace[channel], features);
  }
  return features;
}
