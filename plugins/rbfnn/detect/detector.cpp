#include "plugins/rbfnn/detect/detector.hpp"

#include <algorithm>

#include "plugins/rbfnn/detect/bounds.hpp"

namespace radial::rbfnn {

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

void Detector::score_ridges(const NetworkKernels& kernels, int width, Scratch& scratch) const {
  const RidgeKernels& packing = *ridge_kernels();
  const Planes& planes = scratch.planes;
  Ridges& ridges = scratch.ridges;
  const int last = stage_->plane_count - 1;
  packing.find(planes.row(last), width, ridges);

  InputRows inputs{};
  for (int p = 0, input = 0; p < last; ++p) {
    if ((stage_->tapped >> p & 1) == 0) continue;
    int16_t* const packed = scratch.inputs[input];
    if (planes.is_deferred(p)) {
      packing.filter_and_pack(stage_->planes[p], planes.window(p), ridges, packed);
    } else {
      packing.pack(planes.row(p), ridges, packed);
    }
    inputs[input++] = packed;
  }
  for (int i = 0; i < RBFNN_MAX_INPUTS; ++i) kernels.logarithm(scratch.inputs[i], ridges.count);

  scratch.ridge_strengths.resize(whole_blocks(width) + kBlock);
  kernels.strengths(model_, inputs, ridges.count, scratch.ridge_strengths.data());
  packing.unpack(scratch.ridge_strengths.data(), ridges, scratch.strengths.data());
}

}  // namespace radial::rbfnn
