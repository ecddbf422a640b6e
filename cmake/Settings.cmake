# Compiler settings and output folders for every target of the project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # The build type is the parent project's to choose, but unoptimised kernels are of no use to it.
  add_compile_options(-O3)
  add_compile_definitions(NDEBUG)
endif()

# Without contraction, floating-point results do not depend on whether the CPU has FMA.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -ffp-contract=off)
include_directories(${PROJECT_SOURCE_DIR})

# The build tree has the layout of an installation, so plugins are found the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(RADIAL_PLUGIN_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/radial)
set(RADIAL_PLUGIN_INSTALL_DIR ${CMAKE_INSTALL_LIBDIR}/radial CACHE INTERNAL "")

# Highway includes a kernel's file once per target, which a unity build would break.
function(radial_keep_kernels_apart)
  list(FILTER ARGN INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# radial_add_library(<name> SOURCES <file>... [LIBRARIES <target>...])
# Code that plugins, tests and benchmarks link statically.
function(radial_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_LIBRARIES})
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  radial_keep_kernels_apart(${ARG_SOURCES})
endfunction()
