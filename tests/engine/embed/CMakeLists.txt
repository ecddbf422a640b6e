radial_add_test(embed SOURCES changes_test.cpp frames_test.cpp rows_test.cpp
                LIBRARIES radial opencv::imgcodecs opencv::imgproc
                PLUGINS digitize features ingest output rbfnn rce vision)
