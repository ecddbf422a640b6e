find_package(PkgConfig REQUIRED)
pkg_check_modules(GStreamerCore REQUIRED IMPORTED_TARGET gstreamer-1.0)
radial_add_benchmark(engine SOURCES engine_bench.cpp LIBRARIES radial PkgConfig::GStreamerCore)
add_dependencies(engine_bench ingest_plugin output_plugin)
