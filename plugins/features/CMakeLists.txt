radial_add_library(features_reference
  SOURCES reference/frames.c reference/points.c reference/series.c reference/spectrum.c reference/statistics.c
          reference/window.c)

radial_add_library(features_signal
  SOURCES scaling.cpp scaling_simd.cpp signal/clocked_features.cpp signal/dft_plan.cpp signal/frame_tables.cpp
          signal/moments_simd.cpp signal/plan.cpp signal/frames_simd.cpp signal/vector_spectrum.cpp
          signal/spectrum_tables.cpp signal/vector_features.cpp
  LIBRARIES features_reference hw_sensor radial_simd fmt::fmt)

radial_add_library(features_window SOURCES window/cutter.cpp window/framer.cpp
                   LIBRARIES Radial::radial hw_sensor)

radial_add_library(features_picture SOURCES picture/tile_sums_simd.cpp picture/tile_features.cpp
                   LIBRARIES hw_sensor radial_pictures radial_simd fmt::fmt)

radial_add_plugin(features
  SOURCES node/export_c.cpp node/features.cpp node/window.cpp picture/picture_recipe.cpp
          picture/picture_tiles.cpp signal/export_c.cpp signal/signal_recipe.cpp
          window/signal_windows.cpp
  LIBRARIES features_picture features_signal features_window radial_areas)

file(GLOB reference_files CONFIGURE_DEPENDS reference/*.[ch])
radial_embed(features_plugin kFeaturesC ${reference_files})
