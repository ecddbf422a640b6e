radial_add_plugin(vision
  SOURCES imagesink.cpp imagesrc.cpp picture_file.cpp picture_header.cpp
  LIBRARIES radial_item_labels radial_pictures fmt::fmt opencv::imgcodecs opencv::imgproc)

# Apart, so that a program with frames of its own does not wait for imgcodecs to load.
radial_add_plugin(imgproc
  SOURCES canny.cpp overlay.cpp resize.cpp
  LIBRARIES radial_pictures fmt::fmt opencv::imgproc)
add_dependencies(vision_plugin imgproc_plugin)
