find_package(CLI11 REQUIRED)

add_executable(radial_cli commands.cpp console.cpp highway_timer.cpp job_commands.cpp main.cpp
                          outcome.cpp)
target_link_options(radial_cli PRIVATE LINKER:--export-dynamic-symbol=*TimerResolution*)
target_link_libraries(radial_cli PRIVATE radial CLI11::CLI11 fmt::fmt)
target_compile_definitions(radial_cli PRIVATE RADIAL_VERSION="${PROJECT_VERSION}")
target_compile_options(radial_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(radial_cli PROPERTIES OUTPUT_NAME radial)
