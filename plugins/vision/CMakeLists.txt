radial_add_plugin(vision
  SOURCES canny.cpp imagesink.cpp imagesrc.cpp overlay.cpp picture_file.cpp picture_header.cpp resize.cpp
  LIBRARIES radial_item_labels radial_pictures fmt::fmt opencv::imgcodecs opencv::imgproc)
