find_package(doctest REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_subdirectory(support)

# radial_add_test(<name> [WITH_DATA] SOURCES <file>... [LIBRARIES <target>...] [PLUGINS <name>...])
#
# Builds <name>_test and registers it as the test <name>. WITH_DATA also registers its doctest
# suite "data" as <name>.data, which is skipped unless RADIAL_DATA_DIR is set.
function(radial_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "WITH_DATA" "" "SOURCES;LIBRARIES;PLUGINS")
  add_executable(${name}_test ${ARG_SOURCES})
  target_link_libraries(${name}_test PRIVATE radial_test_main ${ARG_LIBRARIES})
  target_compile_options(${name}_test PRIVATE -O1)
  radial_keep_kernels_apart(${ARG_SOURCES})
  foreach(plugin IN LISTS ARG_PLUGINS)
    add_dependencies(${name}_test ${plugin}_plugin radial_cli)
  endforeach()
  add_test(NAME ${name} COMMAND ${name}_test --test-suite-exclude=data)
  if(ARG_WITH_DATA)
    add_test(NAME ${name}.data COMMAND ${name}_test --test-suite=data)
    set_tests_properties(${name}.data PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

add_subdirectory(engine)
add_subdirectory(hwblocks)
add_subdirectory(plugins)
add_subdirectory(export)
add_subdirectory(e2e)
if(RADIAL_BENCHMARKS)
  add_subdirectory(bench)
endif()
