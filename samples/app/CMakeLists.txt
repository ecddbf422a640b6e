cmake_minimum_required(VERSION 3.22)
project(RadialSampleApp LANGUAGES CXX)

find_package(Radial REQUIRED COMPONENTS opencv)

add_executable(surfaces surfaces.cpp)
target_link_libraries(surfaces PRIVATE Radial::radial opencv::core)
