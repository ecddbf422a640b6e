radial_add_test(rce SOURCES compact_test.cpp teaching_test.cpp learner_test.cpp sampling_test.cpp search_test.cpp
                LIBRARIES rce_training)
radial_add_test(rce_node WITH_DATA SOURCES accuracy_test.cpp node_test.cpp
                LIBRARIES radial fmt::fmt PLUGINS digitize ingest output rce)
