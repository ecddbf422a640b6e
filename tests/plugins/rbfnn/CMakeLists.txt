radial_add_test(rbfnn SOURCES detector_test.cpp hardware_test.cpp LIBRARIES rbfnn_hardware)
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize) # it replaces operator new, as they do
  radial_add_test(rbfnn_allocation SOURCES allocation_test.cpp LIBRARIES rbfnn_detect)
endif()

radial_add_test(rbfnn_node WITH_DATA SOURCES accuracy_test.cpp node_test.cpp training_test.cpp
                LIBRARIES Radial::radial opencv::imgcodecs opencv::imgproc rbfnn_train
                PLUGINS output rbfnn vision)
