find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

radial_add_library(radial_table_output SOURCES row_printer.cpp table_file.cpp table_writer.cpp
                   LIBRARIES Radial::radial nlohmann_json::nlohmann_json)

radial_add_plugin(output
  SOURCES identity.cpp nullsink.cpp tablesink.cpp verdict.cpp vote.cpp
          score/class_score.cpp score/edge_score.cpp score/score.cpp score/thumbnail.cpp
  LIBRARIES radial_areas radial_table_output fmt::fmt PNG::PNG)
