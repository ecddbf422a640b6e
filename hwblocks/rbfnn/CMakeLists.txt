radial_add_library(hw_rbfnn
  SOURCES edge_chip.cpp filters.cpp gaussian_units.cpp hysteresis.cpp input_stage.cpp kmeans.cpp
          pulse_core.cpp weight_update.cpp
  LIBRARIES hw_common)
