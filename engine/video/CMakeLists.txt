# Between GStreamer's buffers and images, on the public headers alone. It is no part of libradial:
# radialfilter and the gstreamer plugin each link it.
find_package(PkgConfig REQUIRED)
pkg_check_modules(gst_video REQUIRED IMPORTED_TARGET gstreamer-video-1.0>=1.20)

radial_add_library(radial_video SOURCES luma.cpp video.cpp
                   LIBRARIES Radial::radial PkgConfig::gst_video fmt::fmt)
