/* A set of points in no particular order, laid out as a window for statistics.h. */
#ifndef RADIAL_POINTS_H
#define RADIAL_POINTS_H

#include "series.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  uint32_t slots;      /* points that a row has room for */
  uint32_t dimensions; /* 1 to 4 */
} radial_points;

/* Copies the points that have no missing coordinate to `rows`, each followed by a quarter of the
 * distance to its nearest neighbour (0 if it has none), and returns their number. An empty set
 * leaves one row of zeros. `rows` holds slots x (dimensions + 1) codes. */
uint32_t radial_gather_points(const radial_points* points, const int16_t* codes, int16_t* rows);

#ifdef __cplusplus
}
#endif
#endif
