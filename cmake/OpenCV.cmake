# Imported targets for the OpenCV modules that Radial uses: opencv::core, opencv::imgproc and
# opencv::imgcodecs. Debian ships OpenCV's own CMake package only with all of its sixty modules.
find_path(RADIAL_OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module core imgproc imgcodecs)
  if(NOT TARGET opencv::${module})
    find_library(RADIAL_OPENCV_${module} opencv_${module} REQUIRED)
    add_library(opencv::${module} UNKNOWN IMPORTED)
    set_target_properties(opencv::${module} PROPERTIES
                          IMPORTED_LOCATION ${RADIAL_OPENCV_${module}}
                          INTERFACE_INCLUDE_DIRECTORIES ${RADIAL_OPENCV_INCLUDE_DIR})
    if(NOT module STREQUAL "core")
      target_link_libraries(opencv::${module} INTERFACE opencv::core)
    endif()
  endif()
endforeach()
