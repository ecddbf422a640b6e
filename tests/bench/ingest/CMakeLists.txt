radial_add_benchmark(ingest SOURCES ingest_bench.cpp LIBRARIES radial_table_output)
add_dependencies(ingest_bench radial_cli ingest_plugin digitize_plugin features_plugin rce_plugin
                 output_plugin)
