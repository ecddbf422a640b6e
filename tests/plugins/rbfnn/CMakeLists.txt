radial_add_test(rbfnn SOURCES detector_test.cpp hardware_test.cpp LIBRARIES rbfnn_hardware)
