radial_add_library(ingest_adc
  SOURCES ../reference/adc.c calibration.cpp converter_simd.cpp range_watch.cpp resampler.cpp
  LIBRARIES radial_simd fmt::fmt)

# A plugin of its own, so that a model loads none of the sources' libraries on its account.
radial_add_plugin(digitize
  SOURCES digitize.cpp export_c.cpp picture_stage.cpp rate_adapter.cpp row_stage.cpp
          sample_converter.cpp sample_model.cpp
  LIBRARIES ingest_adc hw_sensor radial_areas)

radial_embed(digitize_plugin kConverterC ../reference/adc.c ../reference/adc.h)
