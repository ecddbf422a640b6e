radial_add_library(hw_sensor
  SOURCES frame_unit.cpp gauge_unit.cpp moment_unit.cpp point_unit.cpp sensor_interface.cpp
          spectrum_unit.cpp tile_unit.cpp
  LIBRARIES hw_common)
