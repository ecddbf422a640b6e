# Highway as every kernel uses it: with the VNNI and VBMI target, without the pre-2008 one, and
# with NEON in place of SVE, whose vectors cannot be kept in arrays.
add_library(radial_simd INTERFACE)
target_link_libraries(radial_simd INTERFACE hwy::hwy)
target_compile_definitions(radial_simd INTERFACE HWY_WANT_AVX3_DL
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE_256|HWY_SVE2|HWY_SVE2_128)")

# These use the engine's plain Image struct, and call nothing in it.
radial_add_library(radial_pictures SOURCES grey.cpp mask.cpp pixels_simd.cpp LIBRARIES radial_simd)
target_include_directories(radial_pictures PUBLIC ${PROJECT_SOURCE_DIR}/engine/include)

radial_add_library(radial_rtl_design SOURCES rtl_design.cpp LIBRARIES fmt::fmt Radial::radial)
radial_embed(radial_rtl_design kRtlBench ${PROJECT_SOURCE_DIR}/hwblocks/rtl/test/stream_tb.sv)

# Parts of nodes that several plugins share. They use the engine's public headers.
radial_add_library(radial_item_labels SOURCES item_labels.cpp LIBRARIES Radial::radial fmt::fmt)
radial_add_library(radial_areas SOURCES areas.cpp LIBRARIES radial_pictures Radial::radial fmt::fmt)
