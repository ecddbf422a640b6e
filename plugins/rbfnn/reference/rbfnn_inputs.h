/* Runs an input stage down an image, a row at a time, and hands out each pixel's inputs. */
#ifndef RBFNN_INPUTS_H
#define RBFNN_INPUTS_H

#include <stddef.h>

#include "rbfnn_stages.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { RBFNN_MAX_BLUR = 64, RBFNN_MAX_CONTRAST = 4095 };

/* 8-bit grey. */
typedef struct {
  const uint8_t* pixels;
  int width;
  int height;
  ptrdiff_t stride; /* bytes from a row to the next */
} rbfnn_image;

typedef struct {
  uint8_t stage; /* an rbfnn_stage_id */
  /* The kernel is {outer, inner, 256 - 2 outer - 2 inner, inner, outer} / 256, both ways. */
  uint8_t outer_tap; /* at most RBFNN_MAX_BLUR */
  uint8_t inner_tap; /* likewise */
  uint16_t contrast; /* Q4.8: `gradient` scales half the magnitude by it */
} rbfnn_front;

typedef struct {
  const rbfnn_front* front;
  const rbfnn_stage* stage;
  rbfnn_image image;
  rbfnn_schedule schedule;
  uint16_t* rings[RBFNN_MAX_PLANES];
  int y;
} rbfnn_scan;

/* The 16-bit words of workspace for an image `width` wide, whatever its height. */
size_t rbfnn_workspace_words(const rbfnn_front* front, int width);

/* Leaves the scan above the first row. */
void rbfnn_scan_start(rbfnn_scan* scan, const rbfnn_front* front, rbfnn_image image,
                      uint16_t* workspace);
void rbfnn_scan_next_row(rbfnn_scan* scan);

/* The present row of a tapped plane. */
const uint16_t* rbfnn_scan_plane(const rbfnn_scan* scan, int plane);

/* The inputs for pixel x of the present row. Returns 0 if the stage does not score that pixel. */
int rbfnn_scan_inputs(const rbfnn_scan* scan, int x, uint8_t inputs[RBFNN_MAX_INPUTS]);

/* The inputs that `gradient` makes of a value of its RBFNN_RIDGE plane. */
void rbfnn_gradient_inputs(int ridge, int contrast, uint8_t inputs[3]);

/* Where position `i`, at most two outside 0..size - 1, finds its mirror image: 2 1 | 0 1 2. */
int rbfnn_mirror(int i, int size);

#ifdef __cplusplus
}
#endif
#endif
