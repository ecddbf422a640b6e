#include "plugins/rbfnn/detect/detector.hpp"

#include <algorithm>

#include "plugins/rbfnn/detect/bounds.hpp"

namespace radial::rbfnn {
namespace {

void gather(const int16_t* values, const int* columns, int count, int16_t* packed) {
#pragma GCC unroll 4
  for (int i = 0; i < count; ++i) packed[i] = values[columns[i]];
}

}  // namespace

Detector::Detector(const rbfnn_model& model)
    : model_(model), stage_(&rbfnn_stages[model.front.stage]) {
  if (model.front.stage == RBFNN_GRADIENT) table_ = tabulate(model);
}

void Detector::detect(const rbfnn_image& image, OutputMap out, Scratch& scratch) const {
  const NetworkKernels* kernels = network_kernels();
  if (kernels == nullptr) {
    scratch.reference_workspace.resize(rbfnn_workspace_words(&model_.front, image.width));
    rbfnn_detect(&model_, image, out.bytes, out.stride, scratch.reference_workspace.data());
    return;
  }
  scratch.planes.start(*filter_kernels(), model_.front, image);
  scratch.inputs.resize(image.width, RBFNN_MAX_INPUTS);
  scratch.strengths.resize(whole_blocks(image.width));
  if (model_.binary) {
    write_edges(*kernels, image, out, scratch);
  } else {
    write_strengths(*kernels, image, out, scratch);
  }
}

void Detector::write_strengths(const NetworkKernels& kernels, const rbfnn_image& image,
                               OutputMap out, Scratch& scratch) const {
  const uint8_t flip = model_.invert ? 255 : 0;
  for (int y = 0; y < image.height; ++y) {
    scratch.planes.next_row();
    const uint8_t* strengths = score_row(kernels, image.width, scratch);
    std::transform(strengths, strengths + image.width, out.row(y),
                   [flip](uint8_t strength) { return strength ^ flip; });
  }
}

void Detector::write_edges(const NetworkKernels& kernels, const rbfnn_image& image, OutputMap out,
                           Scratch& scratch) const {
  Hysteresis& bits = scratch.hysteresis;
  bits.resize(image.width, image.height);
  for (int y = 0; y < image.height; ++y) {
    scratch.planes.next_row();
    if (model_.front.stage == RBFNN_GRADIENT) {
      kernels.look_up(table_, scratch.planes.row(stage_->plane_count - 1), image.width,
                      bits.weak_row(y), bits.edge_row(y));
    } else {
      const uint8_t* strengths = score_row(kernels, image.width, scratch);
      kernels.threshold(strengths, image.width, model_.low, bits.weak_row(y));
      kernels.threshold(strengths, image.width, model_.high, bits.edge_row(y));
    }
  }
  bits.trace();
  for (int y = 0; y < image.height; ++y) {
    kernels.expand(bits.edge_row(y), image.width, model_.invert, out.row(y));
  }
}

const uint8_t* Detector::score_row(const NetworkKernels& kernels, int width,
                                   Scratch& scratch) const {
  uint8_t* const strengths = scratch.strengths.data();
  if (model_.front.stage == RBFNN_CONTEXT) {
    score_ridges(kernels, width, scratch);
  } else if (model_.front.stage == RBFNN_GRADIENT) {
    const PaddedRows& rows = scratch.inputs;
    kernels.gradient_inputs(scratch.planes.row(stage_->plane_count - 1), width,
                            model_.front.contrast, {rows[0], rows[1], rows[2]});
    kernels.strengths(model_, {rows[0], rows[1], rows[2]}, width, strengths);
  } else {
    InputRows window;
    for (int i = 0; i < 9; ++i) window[i] = scratch.planes.row(0, i / 3 - 1) + i % 3 - 1;
    kernels.strengths(model_, window, width, strengths);
  }
  return strengths;
}

// About one pixel in five is on a ridge, so those are packed together for the network.
void Detector::score_ridges(const NetworkKernels& kernels, int width, Scratch& scratch) const {
  scratch.ridge_columns.resize(width);
  scratch.ridge_strengths.resize(whole_blocks(width));
  int* const columns = scratch.ridge_columns.data();
  const int last = stage_->plane_count - 1;
  const int count = kernels.find_ridges(scratch.planes.row(last), width, columns);

  InputRows inputs{};
  for (int p = 0, input = 0; p < last; ++p) {
    if ((stage_->tapped >> p & 1) == 0) continue;
    gather(scratch.planes.row(p), columns, count, scratch.inputs[input]);
    inputs[input] = scratch.inputs[input];
    ++input;
  }
  for (int i = 0; i < RBFNN_MAX_INPUTS; ++i) kernels.logarithm(scratch.inputs[i], count);

  uint8_t* const packed = scratch.ridge_strengths.data();
  uint8_t* const strengths = scratch.strengths.data();
  kernels.strengths(model_, inputs, count, packed);
  std::fill_n(strengths, width, 0);
  for (int i = 0; i < count; ++i) strengths[columns[i]] = packed[i];
}

}  // namespace radial::rbfnn
