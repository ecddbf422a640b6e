radial_add_test(hw_rce SOURCES chip_test.cpp LIBRARIES hw_rce rce_reference)
