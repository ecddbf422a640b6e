add_subdirectory(common)
add_subdirectory(rbfnn)
add_subdirectory(rce)
add_subdirectory(sensor)
