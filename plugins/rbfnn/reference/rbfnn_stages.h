/* The three input stages, as data: each is a short list of filters, and says which of their
 * results the network reads. The portable code, the SIMD code and the hardware model all follow
 * these lists. A trained model depends on its stage's list, so a list never changes. */
#ifndef RBFNN_STAGES_H
#define RBFNN_STAGES_H

#include "rbfnn_network.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { RBFNN_PIXELS, RBFNN_GRADIENT, RBFNN_CONTEXT } rbfnn_stage_id;

/* All but the first read 3 x 3 values, `reach` apart, and repeat the values at the border. */
typedef enum {
  RBFNN_BLUR,   /* the image under a 5 x 5 kernel, mirrored at the border; always plane 0 */
  RBFNN_SMOOTH, /* the mean, weighted 1 2 1 both ways */
  RBFNN_LEAST,  /* the minimum */
  RBFNN_SLOPE,  /* about a quarter of the length of the Sobel gradient, at most 4095 */
  RBFNN_SOBEL,  /* min(|gx| + |gy|, 8191) << 2 | the gradient's direction */
  RBFNN_RIDGE   /* of RBFNN_SOBEL, zero outside: the magnitude << 2 | the two flags below */
} rbfnn_filter;

typedef enum { RBFNN_ACROSS, RBFNN_DOWN, RBFNN_FALLING, RBFNN_RISING } rbfnn_direction;

enum {
  /* Whether a magnitude exceeds that of its earlier and its later neighbour (in raster order)
   * along the gradient. As in Canny, a tie with the later one counts, except on a diagonal. */
  RBFNN_ABOVE_EARLIER = 1,
  RBFNN_ABOVE_LATER = 2,
  RBFNN_ON_RIDGE = 3,
  /* `context` passes over a ridge below this: half a grey level a pixel. */
  RBFNN_FAINTEST_RIDGE = 64 << 2,

  RBFNN_MAX_LEVEL = 127, /* of the gradient stage's first input */
  RBFNN_MAX_PLANES = 16,
  RBFNN_MAX_REACH = 16
};

typedef struct {
  uint8_t filter; /* an rbfnn_filter */
  uint8_t source; /* an earlier plane */
  uint8_t reach;
} rbfnn_plane;

typedef struct {
  uint8_t fraction_bits; /* that plane 0 keeps */
  uint8_t input_count;
  uint8_t plane_count;
  uint8_t tap_reach; /* of the network's reads */
  /* The planes that the network reads, one bit each: `context` takes its inputs in this order,
   * and scores only the pixels that its last plane puts on a ridge. */
  uint32_t tapped;
  rbfnn_plane planes[RBFNN_MAX_PLANES];
} rbfnn_stage;

extern const rbfnn_stage rbfnn_stages[3];

/* How a stage streams: while the network reads row y, plane p has been computed as far as row
 * y + lead[p], and its last depth[p] rows are still needed. */
typedef struct {
  uint8_t lead[RBFNN_MAX_PLANES];
  uint8_t depth[RBFNN_MAX_PLANES];
} rbfnn_schedule;

rbfnn_schedule rbfnn_schedule_of(const rbfnn_stage* stage);

#ifdef __cplusplus
}
#endif
#endif
