#include "engine/video/luma.hpp"

#include <algorithm>
#include <cmath>

namespace radial::gst {
namespace {

// Sums are in sixty-fourths of a grey level, so that they fit 16-bit lanes.
constexpr int kFractionBits = 6;
constexpr int kWeightBits = 14;
constexpr int kNoChroma = 128;

// grey = y Y + u (U - 128) + v (V - 128) + bias
struct LumaWeights {
  uint16_t y;
  int16_t u;
  int16_t v;
  int16_t bias;  // with the half that rounds

  bool ignores_chroma() const { return u == 0 && v == 0; }
  bool is_identity() const { return ignores_chroma() && y == 1 << kWeightBits; }
};

LumaWeights luma_weights(const GstVideoColorimetry& colorimetry) {
  double grey_red = 0;
  double grey_blue = 0;
  gst_video_color_matrix_get_Kr_Kb(GST_VIDEO_COLOR_MATRIX_BT601, &grey_red, &grey_blue);
  double red = grey_red;
  double blue = grey_blue;
  gst_video_color_matrix_get_Kr_Kb(colorimetry.matrix, &red, &blue);
  // R - Y = 2 (1 - red) V, B - Y = 2 (1 - blue) U, and G is what is left of Y.
  const double green_ratio = (1 - grey_red - grey_blue) / (1 - red - blue);
  const double u = 2 * (1 - blue) * (grey_blue - green_ratio * blue);
  const double v = 2 * (1 - red) * (grey_red - green_ratio * red);

  const bool full = colorimetry.range == GST_VIDEO_COLOR_RANGE_0_255;
  const double luma_gain = full ? 1 : 255.0 / 219;
  const double chroma_gain = full ? 1 : 255.0 / 224;
  const double black = full ? 0 : 16;
  const auto fixed = [](double value, int bits) {
    return int16_t(std::lround(std::ldexp(value, bits)));
  };
  return {uint16_t(fixed(luma_gain, kWeightBits)), fixed(u * chroma_gain, kWeightBits),
          fixed(v * chroma_gain, kWeightBits), fixed(0.5 - black * luma_gain, kFractionBits)};
}

// kStep is the bytes from one sample to the next; as a constant it lets the loops vectorise.
template <int kStep>
void chroma_offsets(const uint8_t* __restrict u, const uint8_t* __restrict v, LumaWeights weights,
                    size_t pairs, int16_t* __restrict offsets) {
  const auto times = [](uint8_t sample, int16_t weight) {
    return int16_t(int16_t((sample - kNoChroma) * 256) * weight >> 16);
  };
  for (size_t i = 0; i < pairs; ++i) {
    offsets[2 * i] = offsets[2 * i + 1] =
        int16_t(weights.bias + times(u[i * kStep], weights.u) + times(v[i * kStep], weights.v));
  }
}

template <int kStep>
void luma_row(const uint8_t* __restrict luma, const int16_t* __restrict offsets, uint16_t gain,
              size_t width, uint8_t* __restrict grey) {
  for (size_t x = 0; x < width; ++x) {
    const auto scaled = uint16_t(uint32_t(uint16_t(luma[x * kStep] << 8)) * gain >> 16);
    const auto level = int16_t(int16_t(scaled + offsets[x]) >> kFractionBits);
    grey[x] = uint8_t(std::min<int16_t>(std::max<int16_t>(level, 0), 255));
  }
}

uint8_t* component_row(const GstVideoFrame& frame, int component, int row) {
  return GST_VIDEO_FRAME_COMP_DATA(&frame, component) +
         ptrdiff_t{row} * GST_VIDEO_FRAME_COMP_STRIDE(&frame, component);
}

}  // namespace

Image LumaReader::read(const GstVideoFrame& frame) {
  const GstVideoInfo& info = frame.info;
  const LumaWeights weights = luma_weights(info.colorimetry);
  const bool packed = GST_VIDEO_INFO_COMP_PSTRIDE(&info, 0) == 2;
  if (weights.is_identity() && !packed) {
    return {.width = info.width,
            .height = info.height,
            .stride = info.stride[0],
            .pixels = component_row(frame, 0, 0)};
  }
  const bool planar = GST_VIDEO_INFO_COMP_PSTRIDE(&info, 1) == 1;
  const auto unpacked_offsets = planar ? chroma_offsets<1> : chroma_offsets<2>;
  const auto find_offsets = packed ? chroma_offsets<4> : unpacked_offsets;
  const auto convert_row = packed ? luma_row<2> : luma_row<1>;
  const int rows_a_chroma_row = 1 << info.finfo->h_sub[1];

  Image grey = pool_.take(info.width, info.height);
  const size_t pairs = (size_t(info.width) + 1) / 2;
  offsets_.assign(2 * pairs, weights.bias);
  for (int y = 0; y < info.height; ++y) {
    if (!weights.ignores_chroma() && y % rows_a_chroma_row == 0) {
      const int row = y / rows_a_chroma_row;
      find_offsets(component_row(frame, 1, row), component_row(frame, 2, row), weights, pairs,
                   offsets_.data());
    }
    convert_row(component_row(frame, 0, y), offsets_.data(), weights.y, size_t(info.width),
                grey.row(y));
  }
  return grey;
}

}  // namespace radial::gst
