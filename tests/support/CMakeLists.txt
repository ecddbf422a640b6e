radial_add_library(radial_test_files SOURCES command.cpp files.cpp LIBRARIES fmt::fmt)
target_compile_definitions(radial_test_files PRIVATE RADIAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     RADIAL_BUILD_DIR="${PROJECT_BINARY_DIR}")

radial_add_library(radial_test_main SOURCES main.cpp LIBRARIES radial_test_files doctest::doctest)
target_compile_definitions(radial_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_compile_options(radial_test_main PRIVATE -O0)

add_library(serial_loops MODULE serial_loops.cpp)
target_include_directories(serial_loops SYSTEM PRIVATE ${RADIAL_OPENCV_INCLUDE_DIR})
target_compile_options(serial_loops PRIVATE -fno-sanitize=all) # the tests' shells load it too
target_link_options(serial_loops PRIVATE -fno-sanitize=all)
set_target_properties(serial_loops PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
