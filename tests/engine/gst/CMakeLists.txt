find_package(PkgConfig REQUIRED)
pkg_check_modules(gst_check REQUIRED IMPORTED_TARGET gstreamer-check-1.0)

radial_add_test(radialfilter SOURCES filter_test.cpp luma_test.cpp
                LIBRARIES radial_video PkgConfig::gst_check opencv::imgcodecs opencv::imgproc
                PLUGINS digitize features output rbfnn rce vision)
add_dependencies(radialfilter_test radial_gst)

# Apart, since the stock tools cannot load an element that was built with a sanitizer.
radial_add_test(gst_tools SOURCES tools_test.cpp LIBRARIES radial opencv::imgcodecs opencv::imgproc
                PLUGINS output rbfnn vision)
add_dependencies(gst_tools_test radial_gst)
