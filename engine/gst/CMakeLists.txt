add_library(radial_gst MODULE element.cpp filter.cpp frame_description.cpp messages.cpp)
target_link_libraries(radial_gst PRIVATE radial_video)
target_compile_definitions(radial_gst PRIVATE PACKAGE="radial" RADIAL_VERSION="${PROJECT_VERSION}")
set_target_properties(radial_gst PROPERTIES OUTPUT_NAME gstradial CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/gstreamer-1.0)
