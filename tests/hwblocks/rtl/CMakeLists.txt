find_program(RADIAL_VERILATOR verilator)

foreach(script lint synthesis)
  add_test(NAME rtl.${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
  set_tests_properties(rtl.${script} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

if(NOT RADIAL_VERILATOR)
  foreach(name rtl_lockstep rtl_faults rtl_export)
    add_test(NAME ${name} COMMAND sh -c "echo Verilator was not found; exit 77")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
  return()
endif()

include(Verilator.cmake)

radial_add_library(rtl_inputs SOURCES inputs.cpp LIBRARIES opencv::imgcodecs opencv::imgproc)
radial_add_library(rtl_sessions SOURCES rbfnn_sessions.cpp rce_sessions.cpp
                   LIBRARIES hw_rbfnn hw_rce rtl_inputs)
target_compile_options(rtl_inputs PRIVATE -O1)
target_compile_options(rtl_sessions PRIVATE -O1)

# The parameters of each class are repeated as a Shape in shapes.hpp.
set(odd_chip TOP rce_chip OPTIONS -GUnits=5 -GBytes=7 -GLanes=3 -GFeatures=11 "-GL2=1'b0")
set(odd_core TOP pulse_core OPTIONS -GInputs=3 -GUnits=5 -GFrameBits=4 -GLanes=3)
set(odd_kmeans TOP pulse_kmeans OPTIONS -GInputs=2 -GUnits=3)
set(odd_update TOP pulse_weight_update OPTIONS -GUnits=5 -GFrameBits=4)

radial_add_foreign_library(rtl_verilated)
target_compile_options(rtl_verilated PRIVATE -O1)
radial_verilate(rtl_verilated CLASS PaperChip SOURCES ${RADIAL_RCE_RTL} TOP rce_chip
                OPTIONS -GUnits=12)
radial_verilate(rtl_verilated CLASS WideChip SOURCES ${RADIAL_RCE_RTL} TOP rce_chip
                OPTIONS -GUnits=8 -GBytes=4 -GLanes=4 -GFeatures=64)
radial_verilate(rtl_verilated CLASS OddChip SOURCES ${RADIAL_RCE_RTL} ${odd_chip})
radial_verilate(rtl_verilated CLASS PaperCore SOURCES ${RADIAL_RBFNN_RTL} TOP pulse_core)
radial_verilate(rtl_verilated CLASS PaperKMeans SOURCES ${RADIAL_RBFNN_RTL} TOP pulse_kmeans)
radial_verilate(rtl_verilated CLASS PaperLoop SOURCES ${RADIAL_RBFNN_RTL} TOP pulse_learning_loop)
radial_verilate(rtl_verilated CLASS OddCore SOURCES ${RADIAL_RBFNN_RTL} ${odd_core})
radial_verilate(rtl_verilated CLASS OddKMeans SOURCES ${RADIAL_RBFNN_RTL} ${odd_kmeans})
radial_verilate(rtl_verilated CLASS OddUpdate SOURCES ${RADIAL_RBFNN_RTL} ${odd_update})

radial_add_test(rtl_lockstep WITH_DATA SOURCES lockstep_test.cpp
                LIBRARIES rtl_sessions rtl_verilated)

# The same sessions on a copy of hwblocks/ in which plant_faults.cmake has been at work.
file(GLOB blocks RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/hwblocks/rbfnn/*pp ${PROJECT_SOURCE_DIR}/hwblocks/rce/*pp
     ${PROJECT_SOURCE_DIR}/hwblocks/rtl/*/*.sv)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/planted)
list(TRANSFORM blocks PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE originals)
list(TRANSFORM blocks PREPEND ${copy}/ OUTPUT_VARIABLE copies)
add_custom_command(
  OUTPUT ${copies} ${copy}/planted_faults.hpp
  COMMAND ${CMAKE_COMMAND} -DFROM=${PROJECT_SOURCE_DIR} -DTO=${copy} "-DFILES=${blocks}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/plant_faults.cmake
  DEPENDS ${originals} plant_faults.cmake
  VERBATIM)
string(REPLACE ${PROJECT_SOURCE_DIR} ${copy} planted_rce "${RADIAL_RCE_RTL}")
string(REPLACE ${PROJECT_SOURCE_DIR} ${copy} planted_rbfnn "${RADIAL_RBFNN_RTL}")
list(FILTER copies INCLUDE REGEX "\\.cpp$")

radial_add_foreign_library(rtl_planted ${copies} rbfnn_sessions.cpp rce_sessions.cpp)
set_target_properties(rtl_planted PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(rtl_planted BEFORE PRIVATE ${copy})
target_compile_options(rtl_planted PRIVATE -O0 -include ${copy}/planted_faults.hpp)
target_link_libraries(rtl_planted PUBLIC hw_common rtl_inputs)
radial_verilate(rtl_planted CLASS PlantedChip SOURCES ${planted_rce} ${odd_chip} -Wno-lint)
radial_verilate(rtl_planted CLASS PlantedCore SOURCES ${planted_rbfnn} ${odd_core} -Wno-lint)
radial_verilate(rtl_planted CLASS PlantedKMeans SOURCES ${planted_rbfnn} ${odd_kmeans} -Wno-lint)
radial_verilate(rtl_planted CLASS PlantedUpdate SOURCES ${planted_rbfnn} ${odd_update} -Wno-lint)

radial_add_test(rtl_faults SOURCES faults_test.cpp LIBRARIES rtl_planted)
target_include_directories(rtl_faults_test BEFORE PRIVATE ${copy})

radial_add_test(rtl_export SOURCES export_test.cpp PLUGINS digitize ingest rbfnn rce vision)
