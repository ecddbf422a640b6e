radial_add_library(hw_rce
  SOURCES chip.cpp control_unit.cpp cost.cpp detection_unit.cpp host.cpp neuron_units.cpp
          projection_array.cpp
  LIBRARIES hw_common)
