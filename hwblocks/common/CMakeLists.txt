radial_add_library(hw_common SOURCES vcd.cpp LIBRARIES fmt::fmt)
