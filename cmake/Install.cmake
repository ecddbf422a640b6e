# What `cmake --install` lays out. Every path within it is relative, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package ${CMAKE_CURRENT_LIST_DIR}/package)
set(generated ${PROJECT_BINARY_DIR}/package)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Radial)
set(tool_folder ${CMAKE_INSTALL_LIBEXECDIR}/radial)

# Lets <target> find libradial from <folder> once installed, and by <way_in_build> before. One
# search path serves both: CMake pads a path that it must rewrite with an empty entry, and the
# loader would then take libraries from the user's working folder.
function(radial_link_back target folder way_in_build)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH way ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${way} $ORIGIN/${way_in_build})
  set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON
                                             INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

install(TARGETS radial EXPORT Radial INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/radial TYPE INCLUDE)

radial_link_back(radial_cli ${CMAKE_INSTALL_BINDIR} ../lib)
install(TARGETS radial_cli)
radial_link_back(radial_manifest ${tool_folder} ../lib)
install(TARGETS radial_manifest EXPORT Radial DESTINATION ${tool_folder})
radial_link_back(radial_gst ${CMAKE_INSTALL_LIBDIR}/gstreamer-1.0 ..)
install(TARGETS radial_gst DESTINATION ${CMAKE_INSTALL_LIBDIR}/gstreamer-1.0)

get_property(plugins GLOBAL PROPERTY RADIAL_PLUGINS)
foreach(plugin IN LISTS plugins)
  radial_link_back(${plugin}_plugin ${RADIAL_PLUGIN_INSTALL_DIR} ..)
  radial_install_plugin(${plugin})
endforeach()

# find_package(Radial) and pkg-config
install(EXPORT Radial NAMESPACE Radial:: FILE RadialTargets.cmake DESTINATION ${config_folder})
configure_file(${package}/RadialConfig.cmake.in ${generated}/RadialConfig.cmake @ONLY)
write_basic_package_version_file(${generated}/RadialConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${generated}/RadialConfig.cmake ${generated}/RadialConfigVersion.cmake
              cmake/Embed.cmake cmake/OpenCV.cmake cmake/RadialPlugin.cmake
        DESTINATION ${config_folder})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${package}/radial.pc.in ${generated}/radial.pc @ONLY)
install(FILES ${generated}/radial.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The manual and its examples
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${generated}/radial.1
                     COMMAND ${CMAKE_COMMAND} -DRADIAL=$<TARGET_FILE:radial_cli>
                             -DVERSION=${PROJECT_VERSION} -DPAGE=${generated}/radial.1
                             -P ${package}/ManPage.cmake
                     DEPENDS radial_cli ${package}/ManPage.cmake ${package}/radial.1.in)
  add_custom_target(radial_man ALL DEPENDS ${generated}/radial.1)
  install(FILES ${generated}/radial.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES ${package}/completion.bash RENAME radial
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/radial)
install(DIRECTORY pipelines samples DESTINATION ${CMAKE_INSTALL_DATADIR}/radial)

if(RADIAL_PACKAGE)
  include(${package}/Debian.cmake)
endif()
