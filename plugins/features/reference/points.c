#include "points.h"

static int16_t radial_spacing(const int16_t* point, const int16_t* rows, uint32_t count,
                              uint32_t dimensions) {
  uint64_t nearest = count > 1 ? UINT64_MAX : 0;
  for (; count > 0; --count, rows += dimensions + 1) {
    uint64_t squares = 0;
    for (uint32_t axis = 0; axis < dimensions; ++axis) {
      const int64_t apart = (int32_t)point[axis] - rows[axis];
      squares += (uint64_t)(apart * apart);
    }
    if (rows != point && squares < nearest) nearest = squares;
  }
  const int32_t quarter = radial_root(nearest, 4 * RADIAL_OCTAVE);
  return (int16_t)(quarter < INT16_MAX ? quarter : INT16_MAX);
}

uint32_t radial_gather_points(const radial_points* points, const int16_t* codes, int16_t* rows) {
  const uint32_t dimensions = points->dimensions;
  uint32_t count = 0;
  for (uint32_t slot = 0; slot < points->slots; ++slot, codes += dimensions) {
    uint32_t whole = 1;
    for (uint32_t axis = 0; axis < dimensions; ++axis) {
      rows[count * (dimensions + 1) + axis] = codes[axis];
      if (codes[axis] == RADIAL_MISSING_CODE) whole = 0;
    }
    count += whole;
  }
  for (uint32_t index = 0; index < count; ++index) {
    int16_t* point = rows + index * (dimensions + 1);
    point[dimensions] = radial_spacing(point, rows, count, dimensions);
  }
  for (uint32_t axis = 0; count == 0 && axis <= dimensions; ++axis) rows[axis] = 0;
  return count;
}
