find_package(PkgConfig REQUIRED)
pkg_check_modules(gst_rtsp_server REQUIRED IMPORTED_TARGET gstreamer-rtsp-server-1.0)

radial_add_test(gstreamer SOURCES gstreamer_test.cpp rtsp_test.cpp
                LIBRARIES radial PkgConfig::gst_rtsp_server opencv::imgcodecs
                PLUGINS gstreamer output rbfnn vision)
