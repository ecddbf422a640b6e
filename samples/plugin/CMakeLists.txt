cmake_minimum_required(VERSION 3.22)
project(RadialSamplePlugin LANGUAGES CXX)

find_package(Radial REQUIRED)

radial_add_plugin(sample SOURCES gain.cpp envelope.cpp)
radial_install_plugin(sample)
