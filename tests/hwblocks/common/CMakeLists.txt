radial_add_test(hw_common SOURCES fifo_test.cpp vcd_test.cpp LIBRARIES hw_common)
