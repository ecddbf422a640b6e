find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

radial_add_test(vision SOURCES codecs_test.cpp made_files.cpp vision_test.cpp
                LIBRARIES radial opencv::imgcodecs opencv::imgproc JPEG::JPEG PNG::PNG
                PLUGINS output vision)
