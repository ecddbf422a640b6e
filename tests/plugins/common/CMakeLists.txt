radial_add_test(pictures SOURCES grey_test.cpp LIBRARIES radial_pictures opencv::imgproc)
