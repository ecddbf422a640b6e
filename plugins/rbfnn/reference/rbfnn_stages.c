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
    [RBFNN_CONTEXT] = {
        .fraction_bits = 4,
        .input_count = 9,
        .plane_count = 16,
        .tapped = PLANE(3) | PLANE(4) | PLANE(5) | PLANE(6) | PLANE(7) | PLANE(10) | PLANE(11) |
                  PLANE(12) | PLANE(13) | PLANE(15),
        .planes = {
            [0] = {RBFNN_BLUR, 0, 2},      /* the image at sigma 0.7 */
            [1] = {RBFNN_SMOOTH, 0, 1},    /* at 1 */
            [2] = {RBFNN_SMOOTH, 1, 2},    /* at 1.7 */
            [3] = {RBFNN_SMOOTH, 2, 4},    /* at 3.3: the brightness */
            [4] = {RBFNN_SLOPE, 0, 1},     /* the gradient across 2 pixels */
            [5] = {RBFNN_SLOPE, 2, 2},     /* across 4 */
            [6] = {RBFNN_SLOPE, 3, 4},     /* across 8 */
            [7] = {RBFNN_SLOPE, 3, 10},    /* across 20 */
            [8] = {RBFNN_SMOOTH, 4, 1},    /* the finest gradient, averaged over 3 pixels */
            [9] = {RBFNN_SMOOTH, 8, 2},    /* over 7 */
            [10] = {RBFNN_SMOOTH, 9, 4},   /* over 15: the texture */
            [11] = {RBFNN_SMOOTH, 10, 12}, /* over 39 */
            [12] = {RBFNN_LEAST, 9, 7},    /* the least texture nearby */
            [13] = {RBFNN_SLOPE, 10, 8},   /* the change of texture */
            [14] = {RBFNN_SOBEL, 2, 1},
            [15] = {RBFNN_RIDGE, 14, 1},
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
