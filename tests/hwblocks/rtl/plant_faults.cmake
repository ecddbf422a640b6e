# Copies FILES from FROM to TO, and makes expressions in the copy go wrong on demand: fault number n
# is live while the variable planted_fault is n. So one build of each side carries all its faults.

foreach(file IN LISTS FILES)
  configure_file(${FROM}/${file} ${TO}/${file} COPYONLY)
endforeach()

set(count 0)
set(table "")

# A fault whose `right` text is no longer in the file is not planted, so its test fails.
function(plant design file right wrong)
  set(live "planted_fault == ${count}")
  if(file MATCHES "\\.sv$")
    set(live "$c1(\"(${live})\")")
  endif()
  file(READ ${TO}/hwblocks/${file} text)
  string(REPLACE "${right}" "(${live} ? (${wrong}) : (${right}))" text "${text}")
  file(WRITE ${TO}/hwblocks/${file} "${text}")
  math(EXPR count "${count} + 1")
  set(count ${count} PARENT_SCOPE)
  set(table "${table}    {\"${design}\", \"${file}: ${right} becomes ${wrong}\"},\n" PARENT_SCOPE)
endfunction()

plant(chip rtl/rce/rce_neuron_unit.sv "ReachBits'(distance_q) <= bound" "distance_q < bound")
plant(chip rtl/rce/rce_neuron_unit.sv "count_q >= min_count_i" "count_q > min_count_i")
plant(chip rtl/rce/rce_neuron_unit.sv "middle_q ? middle_gain_i : 8'd1" "8'd1")
plant(chip rtl/rce/rce_neuron_unit.sv "radius_q < min_radius_i" "1'b0")
plant(chip rtl/rce/rce_priority_encoder.sv "found[2*n] ? index[2*n] : index[2*n+1]"
      "Count != 8 && found[2*n+1] || !found[2*n] ? index[2*n+1] : index[2*n]")
plant(chip rtl/rce/rce_projection_array.sv "code_i == 16'h8000" "1'b0")
plant(chip rtl/rce/rce_feature_memory.sv "count_q != CountBits'(Depth)" "count_q < Depth - 1")
plant(core rtl/rbfnn/pulse_frame.sv "timer_q < counts_q[FrameBits*j+:FrameBits]"
      "timer_q + 1 < counts_q[FrameBits*j+:FrameBits]")
plant(core rtl/rbfnn/pulse_core.sv "!busy[next_q] || unload" "!busy[next_q]")
plant(kmeans rtl/rbfnn/pulse_kmeans.sv "distances[u] < least" "distances[u] <= least")
plant(update rtl/rbfnn/pulse_weight_update.sv "16'h8001" "16'h8000")

plant(chip rce/neuron_units.cpp "reach(shape_.metric, trial) < q_.distance[u]"
      "reach(shape_.metric, trial) <= q_.distance[u]")
plant(chip rce/neuron_units.cpp "q_.distance[u] <= reach(metric, rule.min_radius)" "false")
plant(chip rce/detection_unit.cpp "finding_.distance + margin" "finding_.distance + margin + 1")
plant(chip rce/control_unit.cpp "request.ranks <= 1" "request.ranks <= 2")
plant(core rbfnn/pulse_core.hpp "!lanes_[next_].busy()" "!lanes_[oldest_].busy()")
plant(kmeans rbfnn/kmeans.cpp "centres_ != before" "true")
plant(update rbfnn/weight_update.cpp "lesson.target - lesson.output"
      "lesson.target - lesson.output + 1")

file(WRITE ${TO}/planted_faults.hpp "#pragma once
inline int planted_fault = -1;
inline constexpr struct {
  const char* design;
  const char* change;
} kPlantedFaults[] = {
${table}};
")
