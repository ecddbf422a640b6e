radial_add_test(signal_features
  SOURCES framer_test.cpp scaling_test.cpp signal_accuracy_test.cpp signal_backends_test.cpp
  LIBRARIES features_signal features_window)
radial_add_test(sensor_pipelines WITH_DATA SOURCES sensor_pipelines_test.cpp
                LIBRARIES Radial::radial fmt::fmt PLUGINS audio digitize features ingest output rce)
radial_add_test(tile_features SOURCES tile_features_test.cpp LIBRARIES features_picture)
