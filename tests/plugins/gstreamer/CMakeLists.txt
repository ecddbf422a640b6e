radial_add_test(gstreamer SOURCES gstreamer_test.cpp LIBRARIES radial opencv::imgcodecs
                PLUGINS gstreamer output rbfnn vision)
