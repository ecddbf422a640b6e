// rce_chip.sv and its C++ model, pin by pin.
#pragma once

#include "hwblocks/rce/chip.hpp"
#include "tests/hwblocks/rtl/pins.hpp"

namespace radial::rtl {

struct ChipDesign {
  using Inputs = hw::rce::Chip::Inputs;

  explicit ChipDesign(const hw::rce::Shape& shape) : model(shape) {}

  hw::rce::Chip model;

  void tick(const Inputs& in) { model.tick(in); }

  void hold(auto& rtl) const {
    const hw::rce::Rule& rule = model.settings.rule;
    rtl.start_radius_i = rule.start_radius;
    rtl.min_radius_i = rule.min_radius;
    rtl.alpha_i = rule.alpha;
    rtl.beta_i = rule.beta;
    rtl.middle_gain_i = rule.middle_gain;
    rtl.core_gain_i = rule.core_gain;
    rtl.max_count_i = rule.max_count;
    rtl.min_count_i = rule.min_count;
    rtl.conflict_i = uint8_t(rule.conflict);
    rtl.any_class_covers_i = rule.any_class_covers;
    rtl.margin_i = model.settings.margin;
    rtl.all_contend_i = model.settings.all_contend;
  }

  void drive(auto& rtl, const Inputs& in) const {
    rtl.request_valid_i = in.request.valid;
    rtl.request_operation_i = uint8_t(in.request.data.operation);
    rtl.request_ranks_i = in.request.data.ranks;
    rtl.request_label_i = in.request.data.label;
    rtl.request_radius_i = in.request.data.radius;
    rtl.request_unit_i = in.request.data.unit;
    rtl.request_address_i = in.request.data.address;
    rtl.beat_valid_i = in.beat.valid;
    put_bytes(rtl.beat_i, in.beat.data.data(), model.shape().lanes);
    rtl.code_valid_i = in.code.valid;
    rtl.code_i = in.code.data;
    rtl.coefficient_valid_i = in.coefficient.valid;
    rtl.coefficient_kind_i = uint8_t(in.coefficient.data.kind);
    rtl.coefficient_output_i = in.coefficient.data.output;
    rtl.coefficient_feature_i = in.coefficient.data.feature;
    rtl.coefficient_value_i = in.coefficient.data.value;
    rtl.result_ready_i = in.result_ready;
  }

  void compare(const auto& rtl) const {
    const auto& [valid, result] = model.result();
    expect_same("request_ready_o", rtl.request_ready_o, model.request_ready());
    expect_same("beat_ready_o", rtl.beat_ready_o, model.beat_ready());
    expect_same("code_ready_o", rtl.code_ready_o, model.code_ready());
    expect_same("result_valid_o", rtl.result_valid_o, valid);
    expect_same("result_status_o", rtl.result_status_o, uint8_t(result.status));
    expect_same("result_full_o", rtl.result_full_o, result.full);
    expect_same("result_found_o", rtl.result_found_o, result.found);
    expect_same("result_unit_o", rtl.result_unit_o, result.unit);
    expect_same("result_label_o", rtl.result_label_o, result.label);
    expect_same("result_radius_o", rtl.result_radius_o, result.radius);
    expect_same("result_distance_o", rtl.result_distance_o, result.distance);
    expect_same("result_centre_o", rtl.result_centre_o, result.centre);
  }
};

}  // namespace radial::rtl
