radial_add_test(install SOURCES install_test.cpp LIBRARIES opencv::imgcodecs)
get_property(plugins GLOBAL PROPERTY RADIAL_PLUGINS)
list(TRANSFORM plugins APPEND _plugin)
add_dependencies(install_test ${plugins} radial_gst radial_man)

# The test builds these against an installation. They are listed here so that clang-tidy knows how.
add_library(installed_examples OBJECT EXCLUDE_FROM_ALL both_jobs.cpp
            ${PROJECT_SOURCE_DIR}/samples/app/surfaces.cpp
            ${PROJECT_SOURCE_DIR}/samples/plugin/envelope.cpp)
target_link_libraries(installed_examples PRIVATE radial opencv::core)
set_target_properties(installed_examples PROPERTIES UNITY_BUILD OFF)
