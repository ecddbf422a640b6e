find_package(nlohmann_json REQUIRED)

radial_add_test(jobs
  SOURCES fold_test.cpp job_test.cpp resume_test.cpp state_format_test.cpp state_test.cpp
  LIBRARIES radial fmt::fmt nlohmann_json::nlohmann_json
  PLUGINS digitize features gstreamer ingest output rbfnn rce vision)

# These need a browser and a cluster, and are skipped without.
foreach(name page slurm)
  add_test(NAME jobs.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh
                                     $<TARGET_FILE:radial_cli> ${PROJECT_SOURCE_DIR})
  set_tests_properties(jobs.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
