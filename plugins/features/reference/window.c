#include "window.h"

static void radial_window_slide(const radial_window* window, radial_window_state* state,
                                int16_t* buffer) {
  state->filled = window->hop < window->size ? window->size - window->hop : 0;
  state->skip = window->hop > window->size ? window->hop - window->size : 0;
  for (uint32_t at = 0; at < state->filled * window->channels; ++at) {
    buffer[at] = buffer[at + window->hop * window->channels];
  }
}

int radial_window_push(const radial_window* window, radial_window_state* state, int16_t* buffer,
                       const int16_t* row) {
  if (state->filled == window->size) radial_window_slide(window, state, buffer);
  if (!radial_is_blank(row, window->channels)) {
    state->blank = 0;
  } else if (state->blank < window->size) {
    ++state->blank;
  }
  for (uint32_t channel = 0; channel < window->channels; ++channel) {
    int16_t code = row[channel];
    if (code == RADIAL_MISSING_CODE) {
      code = state->newest ? buffer[(state->newest - 1) * window->channels + channel] : 0;
    }
    buffer[state->filled * window->channels + channel] = code;
  }
  state->newest = state->filled + 1;
  if (state->skip > 0) {
    --state->skip;
  } else {
    ++state->filled;
  }
  return state->filled == window->size;
}
