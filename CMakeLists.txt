cmake_minimum_required(VERSION 3.22)
project(Radial VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Image and sensor pipelines on radial-basis networks")

option(RADIAL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RADIAL_PACKAGE "Set cpack up to make a .deb" ${PROJECT_IS_TOP_LEVEL})
option(RADIAL_BENCHMARKS "Build the benchmarks, which need their peers" OFF)
option(RADIAL_FUZZERS "Build the fuzzers, which need Clang" OFF)

include(GNUInstallDirs)
include(cmake/Settings.cmake)
include(cmake/Embed.cmake)
include(cmake/RadialPlugin.cmake)
include(cmake/OpenCV.cmake)

find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

add_subdirectory(hwblocks)
add_subdirectory(engine)
add_subdirectory(plugins)
include(cmake/Install.cmake)

if(RADIAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
