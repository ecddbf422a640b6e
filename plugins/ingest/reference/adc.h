/* The converter: real values to signed codes, the only floating point in a sensor model.
 *
 * It needs IEEE 754 doubles and no libm. Build it in an ISO mode (-std=c99) or with
 * -ffp-contract=off: a fused multiply-add would round differently. */
#ifndef RADIAL_ADC_H
#define RADIAL_ADC_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RADIAL_ADC_MISSING INT16_MIN
#define RADIAL_ADC_LINEAR INT8_MIN

typedef struct {
  int16_t limit;        /* the largest code, 2^(bits - 1) - 1 */
  const double* offset; /* for each channel, the (companded) value of code 0 */
  const float* gain;    /* codes per (companded) unit */
  const int8_t* knee;   /* log2 of where companding turns logarithmic, or RADIAL_ADC_LINEAR */
} radial_adc;

/* sign(value) log2(1 + |value| / 2^knee) in 2^-20 octaves, linear between powers of two. */
double radial_compand(double value, int8_t knee);

/* What the quantiser sees: code c covers the levels from c + limit up to c + limit + 1. */
double radial_adc_level(const radial_adc* adc, uint32_t channel, double value);

/* Rounds half up and saturates at +-limit. NaN gives RADIAL_ADC_MISSING. For a raw count, pass the
 * count times its scale. */
int16_t radial_adc_convert(const radial_adc* adc, uint32_t channel, double value);

#ifdef __cplusplus
}
#endif
#endif
