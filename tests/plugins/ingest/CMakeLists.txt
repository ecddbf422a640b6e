radial_add_test(table WITH_DATA
                SOURCES categories_test.cpp columns_test.cpp delimited_test.cpp formats_test.cpp
                LIBRARIES radial_table)

find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
radial_add_test(sources SOURCES serial_test.cpp sources_test.cpp
                LIBRARIES Radial::radial PkgConfig::sndfile
                PLUGINS ingest audio digitize features rce output)

add_subdirectory(digitize)
