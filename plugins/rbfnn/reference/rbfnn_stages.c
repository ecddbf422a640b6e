#include "rbfnn_stages.h"

#define PLANE(p) (UINT32_C(1) << (p))

const rbfnn_stage rbfnn_stages[3] = {
    [RBFNN_PIXELS] = {.input_count = 9,
                      .plane_count = 1,
                      .tap_reach = 1,
                      .tapped = PLANE(0),
                      .planes = {{RBFNN_BLUR, 0, 2}}},
    [RBFNN_GRADIENT] = {.input_count = 3,
                        .plane_count = 3,
                        .tapped = PLANE(2),
                        .planes = {{RBFNN_BLUR, 0, 2}, {RBFNN_SOBEL, 0, 1}, {RBFNN_RIDGE, 1, 1}}},
    [RBFNN_CONTEXT] = {.fraction_bits = 4,
                       .input_count = 9,
                       .plane_count = 19,
                       .tapped = PLANE(4) | PLANE(5) | PLANE(6) | PLANE(7) | PLANE(8) | PLANE(11) |
                                 PLANE(14) | PLANE(15) | PLANE(16) | PLANE(18),
                       .planes = {
                           [0] = {RBFNN_BLUR, 0, 2},    /* the image at sigma 0.7 */
                           [1] = {RBFNN_SMOOTH, 0, 1},  /* 1 */
                           [2] = {RBFNN_SMOOTH, 1, 2},  /* 1.7 */
                           [3] = {RBFNN_SMOOTH, 2, 4},  /* 3.3 */
                           [4] = {RBFNN_SMOOTH, 3, 8},  /* 6.6: the brightness */
                           [5] = {RBFNN_SLOPE, 0, 1},   /* the gradient at four scales */
                           [6] = {RBFNN_SLOPE, 2, 2},   /**/
                           [7] = {RBFNN_SLOPE, 3, 4},   /**/
                           [8] = {RBFNN_SLOPE, 4, 8},   /**/
                           [9] = {RBFNN_SMOOTH, 5, 1},  /* the finest gradient, averaged: texture */
                           [10] = {RBFNN_SMOOTH, 9, 2}, /**/
                           [11] = {RBFNN_SMOOTH, 10, 4},  /**/
                           [12] = {RBFNN_SMOOTH, 11, 8},  /**/
                           [13] = {RBFNN_LEAST, 10, 3},   /**/
                           [14] = {RBFNN_SMOOTH, 12, 16}, /* texture over a wide area */
                           [15] = {RBFNN_LEAST, 13, 6},   /* the least texture nearby */
                           [16] = {RBFNN_SLOPE, 11, 8},   /* the change of texture */
                           [17] = {RBFNN_SOBEL, 2, 1},    [18] = {RBFNN_RIDGE, 17, 1},
                       }}};

rbfnn_schedule rbfnn_schedule_of(const rbfnn_stage* stage) {
  rbfnn_schedule schedule = {{0}, {0}};
  for (int p = stage->plane_count - 1; p >= 0; --p) {
    const int tapped = (stage->tapped & PLANE(p)) != 0;
    int newest = tapped ? stage->tap_reach : 0;
    int oldest = tapped ? -stage->tap_reach : UINT8_MAX;
    for (int reader = p + 1; reader < stage->plane_count; ++reader) {
      const int lead = schedule.lead[reader];
      const int reach = stage->planes[reader].reach;
      if (stage->planes[reader].source != p) continue;
      if (lead + reach > newest) newest = lead + reach;
      if (lead - reach < oldest) oldest = lead - reach;
    }
    schedule.lead[p] = (uint8_t)newest;
    schedule.depth[p] = (uint8_t)(newest - oldest + 1);
  }
  return schedule;
}
