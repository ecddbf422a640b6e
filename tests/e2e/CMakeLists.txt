find_package(nlohmann_json REQUIRED)

set(plugins digitize features ingest output rbfnn rce vision)
radial_add_test(commands WITH_DATA SOURCES commands_test.cpp LIBRARIES nlohmann_json::nlohmann_json
                PLUGINS ${plugins})
radial_add_test(everyday SOURCES everyday_test.cpp PLUGINS ${plugins})
radial_add_test(inspection SOURCES pictures_test.cpp LIBRARIES opencv::imgcodecs opencv::imgproc
                PLUGINS ${plugins})
radial_add_test(docs SOURCES manual/manual_test.cpp LIBRARIES fmt::fmt PLUGINS gstreamer ${plugins})
add_dependencies(docs_test radial_gst)
radial_add_test(same_bytes SOURCES same_bytes_test.cpp LIBRARIES fmt::fmt radial radial_simd
                PLUGINS digitize features rbfnn rce)
radial_add_test(limits_api SOURCES limits_test.cpp LIBRARIES radial)
add_test(NAME limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.sh $<TARGET_FILE:radial_cli>)
add_test(NAME stored_models COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/stored_models_test.sh
                                    $<TARGET_FILE:radial_cli> ${PROJECT_SOURCE_DIR}/tests/fixtures)
if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(install)
endif()
