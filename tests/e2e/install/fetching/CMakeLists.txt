# A project that takes Radial from a git URL.
cmake_minimum_required(VERSION 3.22)
project(Fetching LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(Radial GIT_REPOSITORY ${RADIAL_URL} GIT_TAG ${RADIAL_TAG})
FetchContent_MakeAvailable(Radial)

add_executable(both_jobs ../both_jobs.cpp)
target_link_libraries(both_jobs PRIVATE Radial::radial)
