find_package(PkgConfig REQUIRED)
pkg_check_modules(gst_app REQUIRED IMPORTED_TARGET gstreamer-app-1.0>=1.20)

radial_add_plugin(gstreamer SOURCES gstsink.cpp gstsrc.cpp launched.cpp
                  LIBRARIES radial_video radial_pictures PkgConfig::gst_app)
