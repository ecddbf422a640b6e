radial_add_test(table WITH_DATA SOURCES columns_test.cpp delimited_test.cpp formats_test.cpp
                LIBRARIES radial_table)
