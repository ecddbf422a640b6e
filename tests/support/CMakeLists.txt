radial_add_library(radial_test_files SOURCES command.cpp files.cpp LIBRARIES fmt::fmt)
target_compile_definitions(radial_test_files PRIVATE RADIAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     RADIAL_BUILD_DIR="${PROJECT_BINARY_DIR}")

radial_add_library(radial_test_main SOURCES main.cpp LIBRARIES radial_test_files doctest::doctest)
target_compile_definitions(radial_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_compile_options(radial_test_main PRIVATE -O0)
