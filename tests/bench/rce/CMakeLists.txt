find_package(faiss REQUIRED)
find_package(OpenMP REQUIRED)

radial_add_benchmark(rce SOURCES rce_bench.cpp
                     LIBRARIES faiss OpenMP::OpenMP_CXX openblas rce_inference)

# Whole commands, beside scikit-learn.
configure_file(rce_training_bench.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rce_training_bench COPYONLY)
