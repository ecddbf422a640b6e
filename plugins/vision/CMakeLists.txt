find_package(Boost 1.74 REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)

radial_add_library(vision_codec SOURCES codecs/codec.cpp LIBRARIES radial_pictures fmt::fmt)

radial_add_plugin(vision
  SOURCES codecs/choose.cpp codecs/jpeg.cpp codecs/png.cpp imagesink.cpp imagesrc.cpp opaque.cpp
          picture_file.cpp upright.cpp
  LIBRARIES radial_item_labels vision_codec Boost::headers JPEG::JPEG PNG::PNG PkgConfig::exif
            PkgConfig::isal ${CMAKE_DL_LIBS})
target_compile_definitions(vision_plugin PRIVATE BOOST_DLL_USE_STD_FS)

# In a folder below the plugins, where the engine does not take it for one.
add_library(vision_opencv_codec MODULE codecs/opencv.cpp)
target_link_libraries(vision_opencv_codec PRIVATE vision_codec opencv::imgcodecs opencv::imgproc)
set_target_properties(vision_opencv_codec PROPERTIES PREFIX "" OUTPUT_NAME opencv
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                      LIBRARY_OUTPUT_DIRECTORY ${RADIAL_PLUGIN_OUTPUT_DIRECTORY}/codecs)
install(TARGETS vision_opencv_codec DESTINATION ${RADIAL_PLUGIN_INSTALL_DIR}/codecs)

# Apart, so that reading and writing files does not wait for OpenCV to load.
radial_add_plugin(imgproc
  SOURCES imgproc/canny.cpp imgproc/overlay.cpp imgproc/resize.cpp
  LIBRARIES radial_pictures fmt::fmt opencv::imgproc)
add_dependencies(vision_plugin imgproc_plugin vision_opencv_codec)
