# Only code that reads what users wrote guides the fuzzers. Counting in the kernels would slow them.
foreach(guide radial radial_table digitize_plugin features_plugin rbfnn_plugin rce_plugin)
  target_compile_options(${guide} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

function(radial_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_fuzz ${name}_fuzz.cpp ${ARG_SOURCES})
  target_link_libraries(${name}_fuzz PRIVATE ${ARG_LIBRARIES})
  target_compile_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
endfunction()

radial_add_fuzzer(launch SOURCES in_memory.cpp LIBRARIES radial)
radial_add_fuzzer(table LIBRARIES radial_table)
radial_add_fuzzer(yaml SOURCES in_memory.cpp number_mutator.cpp LIBRARIES radial radial_test_files)
