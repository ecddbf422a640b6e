# Run by cpack on the staged files: what Debian wants elsewhere than `cmake --install` puts it.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

if(NOT CPACK_RADIAL_LIBDIR STREQUAL CPACK_RADIAL_SYSTEM_LIBDIR)
  file(MAKE_DIRECTORY ${usr}/${CPACK_RADIAL_SYSTEM_LIBDIR})
  file(RENAME ${usr}/${CPACK_RADIAL_LIBDIR}/gstreamer-1.0
       ${usr}/${CPACK_RADIAL_SYSTEM_LIBDIR}/gstreamer-1.0)
endif()

if(EXISTS ${usr}/share/man/man1/radial.1)
  execute_process(COMMAND gzip -9n ${usr}/share/man/man1/radial.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
