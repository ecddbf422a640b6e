# Verilator's own CMake function runs it while configuring, and compiles its run-time library again
# for each target. These do neither, and keep its code away from our warnings and our linter.

execute_process(COMMAND ${RADIAL_VERILATOR} --getenv VERILATOR_ROOT
                OUTPUT_VARIABLE verilator_root OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(Threads REQUIRED)

function(radial_add_foreign_library name)
  add_library(${name} STATIC ${ARGN})
  set_target_properties(${name} PROPERTIES COMPILE_OPTIONS -w COMPILE_WARNING_AS_ERROR OFF
                        UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF CXX_CLANG_TIDY "")
endfunction()

radial_add_foreign_library(verilator_runtime ${verilator_root}/include/verilated.cpp
                           ${verilator_root}/include/verilated_threads.cpp)
target_include_directories(verilator_runtime SYSTEM
                           PUBLIC ${verilator_root}/include ${verilator_root}/include/vltstd)
target_link_libraries(verilator_runtime PUBLIC Threads::Threads atomic)  # clang calls into libatomic

# radial_verilate(<library> CLASS <name> TOP <module> SOURCES <file>... [OPTIONS <option>...])
#
# Adds the class V<name>, declared in <V<name>.h>, to a foreign library.
function(radial_verilate library)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "CLASS;TOP" "SOURCES;OPTIONS")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/verilated/${ARG_CLASS})
  add_custom_command(
    OUTPUT ${folder}/all.cpp ${folder}/V${ARG_CLASS}.h
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${RADIAL_VERILATOR} --cc --prefix V${ARG_CLASS} --top-module ${ARG_TOP} --Mdir ${folder}
            ${ARG_OPTIONS} ${ARG_SOURCES}
    # One translation unit: Verilator's headers take longer to compile than a small design.
    COMMAND sh -c "cat \"$0\"/V*.cpp > \"$0\"/all.cpp" ${folder}
    DEPENDS ${ARG_SOURCES}
    COMMENT "Verilating ${ARG_CLASS}"
    VERBATIM)
  target_sources(${library} PRIVATE ${folder}/all.cpp)
  target_include_directories(${library} SYSTEM PUBLIC ${folder})
  target_link_libraries(${library} PUBLIC verilator_runtime)
endfunction()
