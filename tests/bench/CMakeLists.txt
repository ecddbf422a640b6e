find_package(benchmark REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
radial_add_library(radial_bench_main SOURCES versus.cpp
                   LIBRARIES benchmark::benchmark fmt::fmt radial_test_files)

# radial_add_benchmark(<name> SOURCES <file>... [LIBRARIES <target>...]) builds <name>_bench.
function(radial_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_bench ${ARG_SOURCES})
  target_link_libraries(${name}_bench PRIVATE radial_bench_main ${ARG_LIBRARIES})
endfunction()

add_subdirectory(doors)
add_subdirectory(embed)
add_subdirectory(engine)
add_subdirectory(features)
add_subdirectory(ingest)
add_subdirectory(jobs)
add_subdirectory(rbfnn)
add_subdirectory(rce)
add_subdirectory(rtl)
