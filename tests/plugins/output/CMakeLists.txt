radial_add_test(score SOURCES score_test.cpp LIBRARIES radial PLUGINS output)
