add_subdirectory(embed)
add_subdirectory(gst)
add_subdirectory(jobs)

set(RADIAL_PLUGIN_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/test-plugins)
radial_add_plugin(centre SOURCES plugins/centre.cpp)
foreach(broken other_abi undefined_symbol)
  add_library(${broken}_plugin MODULE plugins/${broken}.cpp)
  target_include_directories(${broken}_plugin PRIVATE ${PROJECT_SOURCE_DIR}/engine/include)
  set_target_properties(${broken}_plugin PROPERTIES PREFIX "" OUTPUT_NAME ${broken}
                        LIBRARY_OUTPUT_DIRECTORY ${RADIAL_PLUGIN_OUTPUT_DIRECTORY})
endforeach()

radial_add_test(engine
  SOURCES description_test.cpp files_test.cpp model_test.cpp outputs_test.cpp plugin_test.cpp
          runner_test.cpp
  LIBRARIES radial fmt::fmt
  PLUGINS centre digitize ingest other_abi output rce undefined_symbol vision)
