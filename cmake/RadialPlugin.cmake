# radial_add_plugin(<name> SOURCES <file>... [LIBRARIES <target>...])
#
# Builds the plugin <name>.so as the target <name>_plugin, and writes <name>.nodes beside it: the
# manifest that lets a pipeline load only the plugins that it names.
function(radial_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  set(target ${name}_plugin)
  add_library(${target} MODULE ${ARG_SOURCES})
  target_link_libraries(${target} PRIVATE Radial::radial ${ARG_LIBRARIES})
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(RADIAL_PLUGIN_OUTPUT_DIRECTORY)
    set_target_properties(${target} PROPERTIES
                          LIBRARY_OUTPUT_DIRECTORY ${RADIAL_PLUGIN_OUTPUT_DIRECTORY})
  endif()
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(TARGET ${target} POST_BUILD COMMAND Radial::manifest $<TARGET_FILE:${target}>)
  endif()
  set_property(GLOBAL APPEND PROPERTY RADIAL_PLUGINS ${name})
endfunction()

# radial_install_plugin(<name>)
#
# Installs that plugin and its manifest where a Radial under the same prefix finds them.
function(radial_install_plugin name)
  set_property(TARGET ${name}_plugin APPEND PROPERTY INSTALL_RPATH $ORIGIN/..)
  install(TARGETS ${name}_plugin DESTINATION ${RADIAL_PLUGIN_INSTALL_DIR})
  install(FILES $<TARGET_FILE_DIR:${name}_plugin>/${name}.nodes
          DESTINATION ${RADIAL_PLUGIN_INSTALL_DIR} OPTIONAL)
endfunction()
