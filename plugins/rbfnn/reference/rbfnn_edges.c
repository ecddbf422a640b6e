#include "rbfnn_edges.h"

/* What a byte of the output means until hysteresis ends. TRACED + n marks an edge that was
 * reached by step n: the way back is kept in the map itself, so the search needs no stack. */
enum { NONE, WEAK, STRONG, ORIGIN, TRACED };

typedef struct {
  uint8_t* bytes;
  int width;
  int height;
  ptrdiff_t stride;
} edge_map;

static const int8_t step_x[8] = {-1, 0, 1, -1, 1, -1, 0, 1};
static const int8_t step_y[8] = {-1, -1, -1, 0, 0, 1, 1, 1};

static uint8_t* byte_at(const edge_map* map, int x, int y) {
  return map->bytes + y * map->stride + x;
}

static int is_weak(const edge_map* map, int x, int y) {
  return x >= 0 && x < map->width && y >= 0 && y < map->height && *byte_at(map, x, y) == WEAK;
}

static void trace_from(const edge_map* map, int x, int y) {
  *byte_at(map, x, y) = ORIGIN;
  for (int step = 0; step < 8 || *byte_at(map, x, y) != ORIGIN;) {
    if (step == 8) {
      step = *byte_at(map, x, y) - TRACED;
      x -= step_x[step];
      y -= step_y[step];
    } else if (is_weak(map, x + step_x[step], y + step_y[step])) {
      x += step_x[step];
      y += step_y[step];
      *byte_at(map, x, y) = (uint8_t)(TRACED + step);
      step = 0;
    } else {
      ++step;
    }
  }
}

static void hysteresis(const edge_map* map, int invert) {
  for (int y = 0; y < map->height; ++y) {
    for (int x = 0; x < map->width; ++x) {
      if (*byte_at(map, x, y) == STRONG) trace_from(map, x, y);
    }
  }
  for (int y = 0; y < map->height; ++y) {
    for (int x = 0; x < map->width; ++x) {
      *byte_at(map, x, y) = (*byte_at(map, x, y) >= ORIGIN) != invert ? 255 : 0;
    }
  }
}

uint8_t rbfnn_strength(const rbfnn_model* model, const uint8_t* inputs) {
  const int32_t strength = (int32_t)rbfnn_output(&model->network, inputs) * model->gain / 16;
  return (uint8_t)(strength < 0 ? 0 : strength > 255 ? 255 : strength);
}

static uint8_t first_pass_byte(const rbfnn_model* model, uint8_t strength) {
  if (!model->binary) return model->invert ? (uint8_t)(255 - strength) : strength;
  return strength >= model->high ? STRONG : strength >= model->low ? WEAK : NONE;
}

void rbfnn_detect(const rbfnn_model* model, rbfnn_image image, uint8_t* out, ptrdiff_t out_stride,
                  uint16_t* workspace) {
  const edge_map map = {out, image.width, image.height, out_stride};
  rbfnn_scan scan;
  rbfnn_scan_start(&scan, &model->front, image, workspace);
  for (int y = 0; y < image.height; ++y) {
    rbfnn_scan_next_row(&scan);
    for (int x = 0; x < image.width; ++x) {
      uint8_t inputs[RBFNN_MAX_INPUTS];
      const uint8_t strength =
          rbfnn_scan_inputs(&scan, x, inputs) ? rbfnn_strength(model, inputs) : 0;
      *byte_at(&map, x, y) = first_pass_byte(model, strength);
    }
  }
  if (model->binary) hysteresis(&map, model->invert);
}
