/* Windows over a stream that arrives a row at a time. */
#ifndef RADIAL_WINDOW_H
#define RADIAL_WINDOW_H

#include "series.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  uint32_t channels;
  uint32_t size, hop; /* in rows */
} radial_window;

/* All zero at the start of a recording, and again after a gap. */
typedef struct {
  uint32_t filled; /* rows in the buffer */
  uint32_t skip;   /* rows to pass over, where the hop is longer than the window */
  uint32_t newest; /* 1 + the row that holds the latest sample; 0 before the first */
  uint32_t blank;  /* how many of the latest rows had no value, up to the size */
} radial_window_state;

/* Adds a row to `buffer`, which holds size x channels codes, and returns 1 if the buffer is now a
 * whole window, oldest row first. A missing code repeats its channel's last, or is 0 if none. */
int radial_window_push(const radial_window* window, radial_window_state* state, int16_t* buffer,
                       const int16_t* row);

/* The rows in the buffer, or 0 if none of them came with a value. */
static inline uint32_t radial_window_rows(const radial_window_state* state) {
  return state->blank < state->filled ? state->filled : 0;
}

#ifdef __cplusplus
}
#endif
#endif
