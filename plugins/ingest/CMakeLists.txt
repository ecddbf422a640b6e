add_subdirectory(digitize)
