find_package(Boost 1.74 REQUIRED)

add_library(radial SHARED
  core/atomic_file.cpp core/find_items.cpp core/image.cpp core/names.cpp core/node.cpp
  core/output_path.cpp core/param.cpp core/record.cpp core/symbol.cpp core/text.cpp
  plugins/library.cpp)
add_library(Radial::radial ALIAS radial)
target_include_directories(radial PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(radial PUBLIC cxx_std_20)
target_compile_definitions(radial PRIVATE BOOST_DLL_USE_STD_FS RADIAL_VERSION="${PROJECT_VERSION}")
target_compile_options(radial PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)
target_link_libraries(radial PRIVATE Boost::headers fmt::fmt TBB::tbb ${CMAKE_DL_LIBS})
set_target_properties(radial PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

add_executable(radial_manifest plugins/write_manifest.cpp)
add_executable(Radial::manifest ALIAS radial_manifest)
target_link_libraries(radial_manifest PRIVATE radial)
set_target_properties(radial_manifest PROPERTIES OUTPUT_NAME radial-manifest EXPORT_NAME manifest)
