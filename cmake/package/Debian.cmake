# `cpack` makes one Debian package. dpkg-shlibdeps finds the libraries that it depends on.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME radial)
set(CPACK_PACKAGE_CONTACT "The Radial authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds edges and classifies sensor data with networks small enough for a chip, at SIMD
speed or clock by clock on a model of the hardware. Holds the command line, the C++
library with its headers, and the GStreamer element.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# gstsrc and gstsink load these elements by name.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gstreamer1.0-plugins-base, gstreamer1.0-plugins-good")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gstreamer1.0-libav, gstreamer1.0-tools, libopencv-core-dev")

# Debian's GStreamer looks only in the architecture's own folder, so DebianLayout.cmake moves the
# element there.
set(CPACK_RADIAL_LIBDIR ${CMAKE_INSTALL_LIBDIR})
set(CPACK_RADIAL_SYSTEM_LIBDIR lib/${CMAKE_LIBRARY_ARCHITECTURE})
radial_link_back(radial_gst ${CPACK_RADIAL_SYSTEM_LIBDIR}/gstreamer-1.0 ..)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)

include(CPack)
