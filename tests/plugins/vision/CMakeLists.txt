radial_add_test(vision SOURCES vision_test.cpp LIBRARIES radial opencv::imgcodecs opencv::imgproc
                PLUGINS output vision)
