find_package(nlohmann_json REQUIRED)

radial_add_library(radial_table_output SOURCES row_printer.cpp table_file.cpp table_writer.cpp
                   LIBRARIES Radial::radial nlohmann_json::nlohmann_json)

radial_add_plugin(output SOURCES tablesink.cpp vote.cpp LIBRARIES radial_table_output)
