# Highway as every kernel uses it: with the VNNI and VBMI target, without the pre-2008 one.
add_library(radial_simd INTERFACE)
target_link_libraries(radial_simd INTERFACE hwy::hwy)
target_compile_definitions(radial_simd INTERFACE HWY_WANT_AVX3_DL HWY_DISABLED_TARGETS=HWY_SSSE3)
