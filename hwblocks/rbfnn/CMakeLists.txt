radial_add_library(hw_rbfnn
  SOURCES gaussian_units.cpp kmeans.cpp pulse_core.cpp weight_update.cpp
  LIBRARIES hw_common)
