find_package(Boost 1.74 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

radial_add_library(radial_table
  SOURCES table/binding.cpp table/categories.cpp table/cells.cpp table/census.cpp
          table/column_hints.cpp table/column_uses.cpp table/columns.cpp table/decoder.cpp
          table/delimited.cpp table/delimited_reader.cpp table/document.cpp table/edge_impulse.cpp
          table/header.cpp table/input.cpp table/label_echo.cpp table/layout.cpp table/libsvm.cpp
          table/lines.cpp table/number_run_simd.cpp table/number_style.cpp table/numbers.cpp
          table/opener.cpp table/preamble.cpp table/row_clock.cpp table/row_parser.cpp
          table/sample.cpp table/shape.cpp table/stamps.cpp table/text.cpp table/timing.cpp
          table/word_table.cpp
  LIBRARIES radial_simd fmt::fmt FastFloat::fast_float nlohmann_json::nlohmann_json)
target_compile_options(radial_table PRIVATE $<$<CONFIG:Release>:-O2>)

radial_add_plugin(ingest
  SOURCES leak_watch.cpp serial_input.cpp serialsrc.cpp table_report.cpp
          table_source.cpp tablesrc.cpp testsrc.cpp
  LIBRARIES radial_table radial_item_labels Boost::headers)

# Apart, so that a pipeline of tables does not load libsndfile's seven codec libraries.
radial_add_plugin(audio SOURCES sound_file.cpp wavsrc.cpp
  LIBRARIES radial_item_labels PkgConfig::sndfile)

add_subdirectory(digitize)
