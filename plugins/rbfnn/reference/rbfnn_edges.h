/* Edge detection with a trained model: no heap, no floating point, no recursion. */
#ifndef RBFNN_EDGES_H
#define RBFNN_EDGES_H

#include "rbfnn_inputs.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  rbfnn_front front;
  rbfnn_network network;
  uint16_t gain; /* Q12.4, below 2^15: a pixel's strength is the output count times this */
  /* Hysteresis: a pixel is an edge if its strength is at least `low`, and such pixels join it to
   * one of at least `high`. 1 <= low <= high. */
  uint8_t low;
  uint8_t high;
  uint8_t binary; /* 1 for edges as 255 on 0; 0 for each pixel's strength */
  uint8_t invert; /* 1 for dark on white */
} rbfnn_model;

/* From 0 to 255. */
uint8_t rbfnn_strength(const rbfnn_model* model, const uint8_t* inputs);

/* Writes a byte for each pixel of `image` to `out`, which must not overlap it.
 * `workspace` holds rbfnn_workspace_words(&model->front, image.width) words. */
void rbfnn_detect(const rbfnn_model* model, rbfnn_image image, uint8_t* out, ptrdiff_t out_stride,
                  uint16_t* workspace);

#ifdef __cplusplus
}
#endif
#endif
