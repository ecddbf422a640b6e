# Only code that reads what users wrote guides the fuzzers. Counting in the kernels would slow them.
foreach(guide radial radial_table digitize_plugin features_plugin rbfnn_plugin rce_plugin)
  target_compile_options(${guide} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

function(radial_add_fuzzer name)
  add_executable(${name}_fuzz ${name}_fuzz.cpp)
  target_link_libraries(${name}_fuzz PRIVATE ${ARGN})
  target_compile_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
endfunction()

radial_add_fuzzer(launch radial)
radial_add_fuzzer(table radial_table)
radial_add_fuzzer(yaml radial radial_test_files)
target_sources(yaml_fuzz PRIVATE number_mutator.cpp)
