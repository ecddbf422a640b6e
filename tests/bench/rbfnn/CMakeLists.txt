radial_add_benchmark(edges SOURCES edges_bench.cpp
                     LIBRARIES opencv::imgcodecs opencv::imgproc rbfnn_hardware)

radial_add_benchmark(edge_stream SOURCES edge_stream_bench.cpp
                     LIBRARIES Radial::radial opencv::imgcodecs opencv::imgproc)
add_dependencies(edge_stream_bench output_plugin rbfnn_plugin vision_plugin)
