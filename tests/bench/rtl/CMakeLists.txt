if(NOT RADIAL_VERILATOR)
  return()
endif()

# What Verilator's manual advises for speed, and the compiler's best for this very CPU, which the C++
# models do not get.
set(fastest -O3 --x-assign fast --x-initial fast --noassert)
radial_add_foreign_library(rtl_fastest)
target_compile_options(rtl_fastest PRIVATE -O3 -march=native)
radial_verilate(rtl_fastest CLASS FastChip SOURCES ${RADIAL_RCE_RTL} TOP rce_chip
                OPTIONS ${fastest} -GUnits=32)
radial_verilate(rtl_fastest CLASS FastCore SOURCES ${RADIAL_RBFNN_RTL} TOP pulse_core
                OPTIONS ${fastest})
radial_verilate(rtl_fastest CLASS FastKMeans SOURCES ${RADIAL_RBFNN_RTL} TOP pulse_kmeans
                OPTIONS ${fastest})
radial_verilate(rtl_fastest CLASS FastUpdate SOURCES ${RADIAL_RBFNN_RTL} TOP pulse_weight_update
                OPTIONS ${fastest})
radial_verilate(rtl_fastest CLASS FastLoop SOURCES ${RADIAL_RBFNN_RTL} TOP pulse_learning_loop
                OPTIONS ${fastest})

radial_add_benchmark(rtl SOURCES rtl_bench.cpp LIBRARIES rtl_fastest rtl_sessions)
