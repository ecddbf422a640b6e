radial_add_benchmark(embed SOURCES embed_bench.cpp allocations.cpp
                                   ${PROJECT_SOURCE_DIR}/plugins/rbfnn/model_record.cpp
                     LIBRARIES radial rbfnn_detect opencv::imgcodecs opencv::imgproc)
add_dependencies(embed_bench digitize_plugin features_plugin ingest_plugin rbfnn_plugin rce_plugin)

radial_add_benchmark(gstreamer SOURCES gstreamer_bench.cpp
                     LIBRARIES radial opencv::imgcodecs opencv::imgproc)
add_dependencies(gstreamer_bench gstreamer_plugin radial_gst rbfnn_plugin)
