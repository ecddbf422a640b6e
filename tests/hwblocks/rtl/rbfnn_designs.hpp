// The four pulse-mode designs and their C++ models, pin by pin.
#pragma once

#include "hwblocks/rbfnn/kmeans.hpp"
#include "hwblocks/rbfnn/learning_loop.hpp"
#include "hwblocks/rbfnn/pulse_core.hpp"
#include "hwblocks/rbfnn/weight_update.hpp"
#include "tests/hwblocks/rtl/pins.hpp"

namespace radial::rtl {

void hold_hidden_layer(auto& rtl, const hw::rbfnn::Shape& shape,
                       const hw::rbfnn::Parameters& parameters) {
  auto* centres = reinterpret_cast<uint8_t*>(&rtl.centres_i);
  for (int unit = 0; unit < shape.units; ++unit, centres += shape.inputs) {
    put_bytes(*centres, parameters.centres[unit].data(), shape.inputs);
  }
  put_elements(rtl.widths_i, parameters.widths, shape.units, 4);
}

void drive_weight_write(auto& rtl, const hw::Stream<hw::rbfnn::WeightUpdate::WeightWrite>& write) {
  rtl.write_valid_i = write.valid;
  rtl.write_synapse_i = write.data.synapse;
  rtl.write_weight_i = write.data.weight;
}

void compare_weights(const auto& rtl, const hw::rbfnn::Shape& shape,
                     const hw::rbfnn::Weights& weights) {
  for (int j = 0; j < shape.synapses(); ++j) {
    expect_same("weights_o", element(rtl.weights_o, j, 16), uint16_t(weights[j]));
  }
}

struct CoreDesign {
  struct Inputs {
    hw::Stream<hw::rbfnn::Sample> sample;
    bool out_ready = true;
  };

  CoreDesign(const hw::rbfnn::Shape& built, int lanes) : shape(built), model(built, lanes) {}

  hw::rbfnn::Shape shape;
  hw::rbfnn::PulseCore model;
  hw::rbfnn::Parameters parameters;

  void tick(const Inputs& in) { model.tick(parameters, in.sample, in.out_ready); }

  void hold(auto& rtl) const {
    hold_hidden_layer(rtl, shape, parameters);
    put_elements(rtl.weights_i, parameters.weights, shape.synapses(), 16);
  }

  void drive(auto& rtl, const Inputs& in) const {
    rtl.in_valid_i = in.sample.valid;
    put_bytes(rtl.sample_i, in.sample.data.data(), shape.inputs);
    rtl.out_ready_i = in.out_ready;
  }

  void compare(const auto& rtl) const {
    expect_same("in_ready_o", rtl.in_ready_o, model.ready(rtl.out_ready_i));
    expect_same("out_valid_o", rtl.out_valid_o, model.out().valid);
    expect_same("count_o", rtl.count_o, uint16_t(model.out().data));
    const hw::rbfnn::Pulses pulses = model.hidden_pulses();
    for (int j = 0; j < shape.synapses(); ++j) {
      expect_same("hidden_pulses_o", element(rtl.hidden_pulses_o, j, shape.frame_bits), pulses[j]);
    }
  }
};

struct KMeansDesign {
  using Inputs = hw::rbfnn::KMeans::In;

  explicit KMeansDesign(const hw::rbfnn::Shape& built) : shape(built), model(built) {}

  hw::rbfnn::Shape shape;
  hw::rbfnn::KMeans model;

  void tick(const Inputs& in) { model.tick(in); }
  void hold(auto& /*rtl*/) const {}

  void drive(auto& rtl, const Inputs& in) const {
    rtl.member_valid_i = in.member.valid;
    put_bytes(rtl.member_sample_i, in.member.data.sample.data(), shape.inputs);
    rtl.member_last_i = in.member.data.last;
    rtl.write_valid_i = in.write.valid;
    rtl.write_unit_i = in.write.data.unit;
    if (in.write.valid) put_bytes(rtl.write_centre_i, in.write.data.centre.data(), shape.inputs);
    rtl.out_ready_i = in.out_ready;
  }

  void compare(const auto& rtl) const {
    expect_same("member_ready_o", rtl.member_ready_o, model.ready());
    expect_same("out_valid_o", rtl.out_valid_o, model.out().valid);
    expect_same("moved_o", rtl.moved_o, model.out().data);
    for (int i = 0; i < shape.units * shape.inputs; ++i) {
      expect_same("centres_o", element(rtl.centres_o, i, 8),
                  model.centres()[i / shape.inputs][i % shape.inputs]);
    }
  }
};

struct UpdateDesign {
  using Inputs = hw::rbfnn::WeightUpdate::In;

  explicit UpdateDesign(const hw::rbfnn::Shape& built) : shape(built), model(built) {}

  hw::rbfnn::Shape shape;
  hw::rbfnn::WeightUpdate model;

  void tick(const Inputs& in) { model.tick(in); }
  void hold(auto& /*rtl*/) const {}

  void drive(auto& rtl, const Inputs& in) const {
    rtl.lesson_valid_i = in.lesson.valid;
    rtl.lesson_count_i = in.lesson.data.output;
    rtl.lesson_target_i = in.lesson.data.target;
    rtl.lesson_rate_i = in.lesson.data.rate;
    if (shape.frame_bits == 8) {  // as in the benchmark, which should time the RTL and not this
      put_bytes(rtl.lesson_pulses_i, in.lesson.data.pulses.data(), shape.synapses());
    } else {
      put_elements(rtl.lesson_pulses_i, in.lesson.data.pulses, shape.synapses(), shape.frame_bits);
    }
    drive_weight_write(rtl, in.write);
  }

  void compare(const auto& rtl) const {
    expect_same("lesson_ready_o", rtl.lesson_ready_o, model.ready());
    expect_same("tw_o", rtl.tw_o, model.tw());
    compare_weights(rtl, shape, model.weights());
  }
};

struct LoopDesign {
  using Inputs = hw::rbfnn::LearningLoop::In;

  /// Only the hidden layer is taken from `start`.
  LoopDesign(const hw::rbfnn::Shape& built, const hw::rbfnn::Parameters& start)
      : shape(built), model(built), parameters(start) {
    model.configure(start.centres, start.widths);
  }

  hw::rbfnn::Shape shape;
  hw::rbfnn::LearningLoop model;
  hw::rbfnn::Parameters parameters;

  void tick(const Inputs& in) { model.tick(in); }
  void hold(auto& rtl) const { hold_hidden_layer(rtl, shape, parameters); }

  void drive(auto& rtl, const Inputs& in) const {
    rtl.example_valid_i = in.example.valid;
    put_bytes(rtl.example_sample_i, in.example.data.sample.data(), shape.inputs);
    rtl.example_target_i = in.example.data.target;
    rtl.example_rate_i = in.example.data.rate;
    drive_weight_write(rtl, in.write);
  }

  void compare(const auto& rtl) const {
    expect_same("example_ready_o", rtl.example_ready_o, model.ready());
    compare_weights(rtl, shape, model.weights());
  }
};

}  // namespace radial::rtl
