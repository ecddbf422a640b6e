# radial_embed(<target> <name> <file>...)
#
# Compiles text files into <target>. Its sources #include "embedded/<name>.hpp", which defines
# radial::embedded::<name>: an array of radial::EmbeddedFile, each named without its folder.
function(radial_embed target name)
  set(text "#pragma once\n\n#include <radial/embedded_file.hpp>\n\nnamespace radial::embedded {\n\n")
  string(APPEND text "inline constexpr EmbeddedFile ${name}[] = {\n")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME file_name)
    file(READ ${file} content)
    string(APPEND text "{\"${file_name}\", R\"embedded(${content})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  string(APPEND text "};\n\n}  // namespace radial::embedded\n")

  # Written only if it differs, so that configuring again rebuilds nothing.
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  file(CONFIGURE OUTPUT ${folder}/embedded/${name}.hpp CONTENT "@text@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
