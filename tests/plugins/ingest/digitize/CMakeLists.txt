radial_add_test(digitize SOURCES digitize_test.cpp resampler_test.cpp LIBRARIES ingest_adc hw_sensor)
