#include "adc.h"

typedef union {
  double value;
  uint64_t bits;
} radial_double;

/* A double's top 32 bits, its exponent and 20 bits of fraction, already are such a logarithm. */
double radial_compand(double value, int8_t knee) {
  const int32_t knee_word = (int32_t)(1023 + knee) << 20;
  radial_double sum;
  int32_t octaves;
  if (knee == RADIAL_ADC_LINEAR || value != value) return value;
  sum.bits = (uint64_t)knee_word << 32;
  sum.value += value < 0 ? -value : value;
  octaves = (int32_t)(sum.bits >> 32) - knee_word;
  return value < 0 ? -octaves : octaves;
}

double radial_adc_level(const radial_adc* adc, uint32_t channel, double value) {
  const double centred = radial_compand(value, adc->knee[channel]) - adc->offset[channel];
  const double amplified = centred * (double)adc->gain[channel];
  return amplified + (adc->limit + 0.5);
}

int16_t radial_adc_convert(const radial_adc* adc, uint32_t channel, double value) {
  const double level = radial_adc_level(adc, channel, value);
  if (level != level) return RADIAL_ADC_MISSING;
  if (level < 0) return (int16_t)-adc->limit;
  if (level > 2 * (int32_t)adc->limit) return adc->limit;
  return (int16_t)((int32_t)level - adc->limit);
}
