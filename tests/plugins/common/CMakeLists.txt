radial_add_test(pictures SOURCES grey_test.cpp LIBRARIES radial_pictures opencv::imgproc)
radial_add_test(random SOURCES random_test.cpp)
