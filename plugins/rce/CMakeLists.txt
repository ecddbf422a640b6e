radial_add_library(rce_reference SOURCES reference/rce.c)
