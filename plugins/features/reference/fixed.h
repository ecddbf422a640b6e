/* Fixed-point logarithms. Roots and quotients go through them, so features need no square root and
 * hardly a division. "Qn" is a number with n fractional bits. Right shifts of negative numbers are
 * taken to be arithmetic, as they are on every compiler in use. */
#ifndef RADIAL_FIXED_H
#define RADIAL_FIXED_H

#include <stdint.h>

#define RADIAL_OCTAVE 4096 /* 1 in Q12, the format of logarithms */

/* The place of the highest set bit; 0 for 0. */
static inline int32_t radial_top_bit(uint64_t value) {
#ifdef __GNUC__
  return 63 - __builtin_clzll(value | 1);
#else
  int32_t place = 0;
  while (value >>= 1) ++place;
  return place;
#endif
}

/* log2(value) in Q12, within 0.0012; 0 for 0. The cubic is f + f (1 - f) (0.4229 - 0.1592 f). */
static inline int32_t radial_log2(uint64_t value) {
  const int32_t octave = radial_top_bit(value);
  const uint32_t f = (uint32_t)(value << (63 - octave) >> 47) & 0xFFFF;
  const uint32_t bow = (f * (65536 - f) >> 16) * (27715 - (10433 * f >> 16)) >> 16;
  return octave * RADIAL_OCTAVE + (int32_t)((f + bow + 8) >> 4);
}

/* 2^exponent rounded down, within 0.02%, for a Q12 exponent; it saturates below 2^31. The cubic is
 * 1 + f - f (1 - f) (0.3042 + 0.0782 f). */
static inline int32_t radial_exp2(int32_t exponent) {
  const uint32_t f = ((uint32_t)exponent & 0xFFF) << 4;
  const uint32_t bow = (f * (65536 - f) >> 16) * (19936 + (5125 * f >> 16)) >> 16;
  if (exponent < 0) return 0;
  if (exponent >= 31 * RADIAL_OCTAVE) return INT32_MAX;
  return (int32_t)((65536 + f - bow) << 14 >> (30 - (exponent >> 12)));
}

/* value / 2^exponent, for a Q12 exponent. */
static inline int32_t radial_ratio(int64_t value, int32_t exponent) {
  const int32_t sign = (int32_t)(value >> 63); /* as a mask: a branch here would be a coin toss */
  const int32_t size = radial_exp2(radial_log2((uint64_t)((value ^ sign) - sign)) - exponent);
  return value ? (size ^ sign) - sign : 0;
}

/* sqrt(value / 2^exponent), for a Q12 exponent. */
static inline int32_t radial_root(uint64_t value, int32_t exponent) {
  return value ? radial_exp2((radial_log2(value) - exponent) >> 1) : 0;
}

#endif
