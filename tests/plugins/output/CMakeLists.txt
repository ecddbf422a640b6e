radial_add_test(score SOURCES score_test.cpp LIBRARIES radial PLUGINS output)

radial_add_test(tablesink SOURCES tablesink_test.cpp vote_test.cpp LIBRARIES radial_table_output
                PLUGINS ingest digitize rce output)
