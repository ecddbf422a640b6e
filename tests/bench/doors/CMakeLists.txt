add_executable(api_door api_door.cpp)
target_link_libraries(api_door PRIVATE radial)
configure_file(doors_bench.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/doors_bench @ONLY)
