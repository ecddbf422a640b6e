radial_add_test(hw_rbfnn SOURCES learning_blocks_test.cpp pulse_core_test.cpp LIBRARIES hw_rbfnn)
