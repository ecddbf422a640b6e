set(plugins audio digitize features ingest output rbfnn rce vision)

radial_add_library(export_models SOURCES models.cpp LIBRARIES fmt::fmt radial_test_files)
target_compile_options(export_models PRIVATE -O1)

radial_add_test(export WITH_DATA
  SOURCES answers_test.cpp command_test.cpp interface_test.cpp odd_rows_test.cpp
  LIBRARIES export_models opencv::core opencv::imgcodecs
  PLUGINS ${plugins})

# A node such as a user would write: it can be trained with, and offers no export.
set(RADIAL_PLUGIN_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/export-plugins)
radial_add_plugin(export_gain SOURCES ${PROJECT_SOURCE_DIR}/samples/plugin/gain.cpp)
add_dependencies(export_test export_gain_plugin)

find_program(RADIAL_ARM_GCC arm-none-eabi-gcc)
find_program(RADIAL_QEMU_ARM qemu-system-arm)
if(RADIAL_ARM_GCC AND RADIAL_QEMU_ARM)
  radial_add_test(export_device WITH_DATA SOURCES device_test.cpp LIBRARIES export_models
                  PLUGINS ${plugins})
else()
  add_test(NAME export_device COMMAND sh -c "echo needs arm-none-eabi-gcc and QEMU; exit 77")
  set_tests_properties(export_device PROPERTIES SKIP_RETURN_CODE 77)
endif()
