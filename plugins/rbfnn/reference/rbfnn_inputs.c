#include "rbfnn_inputs.h"

/* Row by row: 0 1 2, 3 4 5, 6 7 8. */
typedef int32_t window[9];

static int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }
static int32_t absolute(int32_t a) { return a < 0 ? -a : a; }
static int clamp_index(int i, int size) { return i < 0 ? 0 : i < size ? i : size - 1; }

int rbfnn_mirror(int i, int size) {
  if (size <= 2) return i & (size - 1);
  return i < 0 ? -i : i < size ? i : 2 * size - 2 - i;
}

static int32_t smooth(const window w) {
  return (w[0] + w[2] + w[6] + w[8] + 2 * (w[1] + w[3] + w[5] + w[7]) + 4 * w[4] + 8) >> 4;
}

static int32_t minimum(const window w) {
  int32_t result = w[0];
  for (int i = 1; i < 9; ++i) result = least(result, w[i]);
  return result;
}

static int32_t gradient_x(const window w) { return w[2] - w[0] + 2 * (w[5] - w[3]) + w[8] - w[6]; }
static int32_t gradient_y(const window w) { return w[6] - w[0] + 2 * (w[7] - w[1]) + w[8] - w[2]; }

/* The longer side plus half the shorter is within 12% of the hypotenuse. */
static int32_t slope(const window w) {
  const int32_t x = absolute(gradient_x(w));
  const int32_t y = absolute(gradient_y(w));
  return least((x + y - (least(x, y) >> 1)) >> 2, 4095);
}

static int32_t sobel(const window w) {
  const int32_t gx = gradient_x(w);
  const int32_t gy = gradient_y(w);
  const int32_t x = absolute(gx);
  const int32_t y = absolute(gy);
  const int32_t excess = y - ((x * 13573) >> 15); /* over x tan(22.5 degrees) */
  const int32_t diagonal = (gx < 0) != (gy < 0) ? RBFNN_RISING : RBFNN_FALLING;
  const int32_t direction = excess <= 0 ? RBFNN_ACROSS : excess > 2 * x ? RBFNN_DOWN : diagonal;
  return least(x + y, 8191) << 2 | direction;
}

static int32_t ridge(const window w) {
  static const uint8_t earlier_neighbour[4] = {3, 1, 0, 2};
  const int earlier = earlier_neighbour[w[4] & 3];
  const int32_t tie = (w[4] & 3) < RBFNN_FALLING;
  const int32_t magnitude = w[4] >> 2;
  return magnitude << 2 | (magnitude > w[earlier] >> 2 ? RBFNN_ABOVE_EARLIER : 0) |
         (magnitude + tie > w[8 - earlier] >> 2 ? RBFNN_ABOVE_LATER : 0);
}

static uint16_t* ring_row(const rbfnn_scan* scan, int plane, int y) {
  const int slot = clamp_index(y, scan->image.height) % scan->schedule.depth[plane];
  return scan->rings[plane] + (size_t)slot * (size_t)scan->image.width;
}

static void blur_row(const rbfnn_scan* scan, int y) {
  const rbfnn_image* image = &scan->image;
  const uint32_t outer = scan->front->outer_tap;
  const uint32_t inner = scan->front->inner_tap;
  const uint32_t taps[5] = {outer, inner, 256 - 2 * (outer + inner), inner, outer};
  const int shift = 16 - scan->stage->fraction_bits;
  uint16_t* out = ring_row(scan, 0, y);
  const uint8_t* rows[5];
  uint32_t columns[5] = {0};
  for (int i = 0; i < 5; ++i) {
    rows[i] = image->pixels + rbfnn_mirror(y + i - 2, image->height) * image->stride;
  }
  for (int x = -4; x < image->width; ++x) {
    const int entering = rbfnn_mirror(x + 2, image->width);
    uint32_t sum = UINT32_C(1) << (shift - 1);
    for (int i = 0; i < 4; ++i) columns[i] = columns[i + 1];
    columns[4] = 0;
    for (int i = 0; i < 5; ++i) columns[4] += taps[i] * rows[i][entering];
    for (int i = 0; i < 5; ++i) sum += taps[i] * columns[i];
    if (x >= 0) out[x] = (uint16_t)(sum >> shift);
  }
}

static void read_window(const uint16_t* const rows[3], int x, int reach, int width, window w) {
  for (int i = 0; i < 3; ++i) {
    w[3 * i] = rows[i][clamp_index(x - reach, width)];
    w[3 * i + 1] = rows[i][x];
    w[3 * i + 2] = rows[i][clamp_index(x + reach, width)];
  }
}

static void clear_outside(const rbfnn_image* image, int x, int y, window w) {
  if (y == 0) w[0] = w[1] = w[2] = 0;
  if (y == image->height - 1) w[6] = w[7] = w[8] = 0;
  if (x == 0) w[0] = w[3] = w[6] = 0;
  if (x == image->width - 1) w[2] = w[5] = w[8] = 0;
}

static void filter_row(const rbfnn_scan* scan, int p, int y) {
  static int32_t (*const filters[])(const window) = {[RBFNN_SMOOTH] = smooth,
                                                     [RBFNN_LEAST] = minimum,
                                                     [RBFNN_SLOPE] = slope,
                                                     [RBFNN_SOBEL] = sobel,
                                                     [RBFNN_RIDGE] = ridge};
  const rbfnn_plane plane = scan->stage->planes[p];
  const uint16_t* rows[3];
  uint16_t* out = ring_row(scan, p, y);
  for (int i = 0; i < 3; ++i) rows[i] = ring_row(scan, plane.source, y + (i - 1) * plane.reach);
  for (int x = 0; x < scan->image.width; ++x) {
    window w;
    read_window(rows, x, plane.reach, scan->image.width, w);
    if (plane.filter == RBFNN_RIDGE) clear_outside(&scan->image, x, y, w);
    out[x] = (uint16_t)filters[plane.filter](w);
  }
}

size_t rbfnn_workspace_words(const rbfnn_front* front, int width) {
  const rbfnn_stage* stage = &rbfnn_stages[front->stage];
  const rbfnn_schedule schedule = rbfnn_schedule_of(stage);
  size_t rows = 0;
  for (int p = 0; p < stage->plane_count; ++p) rows += schedule.depth[p];
  return rows * (size_t)width;
}

void rbfnn_scan_start(rbfnn_scan* scan, const rbfnn_front* front, rbfnn_image image,
                      uint16_t* workspace) {
  scan->front = front;
  scan->stage = &rbfnn_stages[front->stage];
  scan->image = image;
  scan->schedule = rbfnn_schedule_of(scan->stage);
  for (int p = 0; p < scan->stage->plane_count; ++p) {
    scan->rings[p] = workspace;
    workspace += scan->schedule.depth[p] * (size_t)image.width;
  }
  scan->y = -1 - scan->schedule.lead[0];
  while (scan->y < -1) rbfnn_scan_next_row(scan);
}

void rbfnn_scan_next_row(rbfnn_scan* scan) {
  ++scan->y;
  for (int p = 0; p < scan->stage->plane_count; ++p) {
    const int y = scan->y + scan->schedule.lead[p];
    if (y < 0 || y >= scan->image.height) continue;
    if (p == 0) {
      blur_row(scan, y);
    } else {
      filter_row(scan, p, y);
    }
  }
}

const uint16_t* rbfnn_scan_plane(const rbfnn_scan* scan, int plane) {
  return ring_row(scan, plane, scan->y);
}

void rbfnn_gradient_inputs(int ridge_value, int contrast, uint8_t inputs[3]) {
  inputs[0] = (uint8_t)least(((int32_t)(ridge_value >> 3) * contrast) >> 8, RBFNN_MAX_LEVEL);
  inputs[1] = ridge_value & RBFNN_ABOVE_EARLIER ? 255 : 0;
  inputs[2] = ridge_value & RBFNN_ABOVE_LATER ? 255 : 0;
}

static void pixel_inputs(const rbfnn_scan* scan, int x, uint8_t* inputs) {
  const uint16_t* rows[3];
  window w;
  for (int i = 0; i < 3; ++i) rows[i] = ring_row(scan, 0, scan->y + i - 1);
  read_window(rows, x, 1, scan->image.width, w);
  for (int i = 0; i < 9; ++i) inputs[i] = (uint8_t)w[i];
}

/* Four straight lines that follow 32 log2(1 + value / 16). */
static uint8_t logarithm(int32_t value) {
  const int32_t low = least(2 * value, (value >> 1) + 36);
  const int32_t high = least((value >> 3) + 96, (value >> 5) + 159);
  return (uint8_t)least(least(low, high), 255);
}

static int context_inputs(const rbfnn_scan* scan, int x, uint8_t* inputs) {
  const int last = scan->stage->plane_count - 1;
  const int gate = rbfnn_scan_plane(scan, last)[x];
  if ((gate & RBFNN_ON_RIDGE) != RBFNN_ON_RIDGE || gate < RBFNN_FAINTEST_RIDGE) return 0;
  for (int p = 0; p < last; ++p) {
    if (scan->stage->tapped >> p & 1) *inputs++ = logarithm(rbfnn_scan_plane(scan, p)[x]);
  }
  return 1;
}

int rbfnn_scan_inputs(const rbfnn_scan* scan, int x, uint8_t inputs[RBFNN_MAX_INPUTS]) {
  if (scan->front->stage == RBFNN_CONTEXT) return context_inputs(scan, x, inputs);
  if (scan->front->stage == RBFNN_PIXELS) {
    pixel_inputs(scan, x, inputs);
  } else {
    rbfnn_gradient_inputs(rbfnn_scan_plane(scan, 2)[x], scan->front->contrast, inputs);
  }
  return 1;
}
