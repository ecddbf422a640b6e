radial_add_benchmark(edges SOURCES edges_bench.cpp
                     LIBRARIES opencv::imgcodecs opencv::imgproc rbfnn_hardware)
