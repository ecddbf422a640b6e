# The SystemVerilog files of each design, its package first. The tests simulate them, and the
# plugins embed them for `radial export`.
function(radial_list_rtl variable folder)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/)
  set(${variable} ${ARGN} CACHE INTERNAL "")
endfunction()

radial_list_rtl(RADIAL_RCE_RTL rce
  rce_pkg.sv rce_chip.sv rce_classifier.sv rce_control_unit.sv rce_detection_unit.sv
  rce_feature_memory.sv rce_loader.sv rce_neuron_unit.sv rce_priority_encoder.sv
  rce_projection_array.sv rce_projection_cell.sv)

radial_list_rtl(RADIAL_RBFNN_RTL rbfnn
  pulse_pkg.sv pulse_core.sv pulse_detector.sv pulse_distance.sv pulse_frame.sv
  pulse_gaussian_units.sv pulse_kmeans.sv pulse_lane.sv pulse_learning_loop.sv pulse_multiplier.sv
  pulse_weight_update.sv)
