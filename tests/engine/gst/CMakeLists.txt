find_package(PkgConfig REQUIRED)
pkg_check_modules(gst_check REQUIRED IMPORTED_TARGET gstreamer-check-1.0)

radial_add_test(radialfilter SOURCES filter_test.cpp luma_test.cpp tools_test.cpp
                LIBRARIES radial_video PkgConfig::gst_check opencv::imgcodecs opencv::imgproc
                PLUGINS digitize features output rbfnn rce vision)
add_dependencies(radialfilter_test radial_gst)
