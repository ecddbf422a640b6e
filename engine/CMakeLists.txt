find_package(Boost 1.74 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(radial SHARED
  core/atomic_file.cpp
  core/csv.cpp
  core/find_items.cpp
  core/image.cpp
  core/leftovers.cpp
  core/messages.cpp
  core/names.cpp
  core/node.cpp
  core/output_path.cpp
  core/param.cpp
  core/record.cpp
  core/replaceable.cpp
  core/symbol.cpp
  core/text.cpp
  description/description.cpp
  description/errors.cpp
  description/launch_line.cpp
  description/naming.cpp
  description/variables.cpp
  description/yaml.cpp
  description/yaml_advice.cpp
  description/yaml_description.cpp
  embed/collector.cpp
  embed/editor.cpp
  embed/live_model.cpp
  embed/pipeline.cpp
  embed/result.cpp
  export/c_files.cpp
  export/c_model.cpp
  export/c_stage.cpp
  export/c_text.cpp
  export/chain.cpp
  export/export.cpp
  export/folder.cpp
  export/golden_pictures.cpp
  export/golden_recordings.cpp
  export/rtl_files.cpp
  graph/blame.cpp
  graph/compare.cpp
  graph/difference.cpp
  graph/expand.cpp
  graph/graph.cpp
  graph/ports.cpp
  graph/resolve.cpp
  graph/settings.cpp
  graph/topology.cpp
  jobs/conclude.cpp
  jobs/digest.cpp
  jobs/fold.cpp
  jobs/job.cpp
  jobs/job_file.cpp
  jobs/journal.cpp
  jobs/listing.cpp
  jobs/matrix.cpp
  jobs/parts.cpp
  jobs/plan.cpp
  jobs/prune.cpp
  jobs/repeats.cpp
  jobs/result.cpp
  jobs/schedule.cpp
  jobs/slurm.cpp
  jobs/state.cpp
  jobs/survey.cpp
  jobs/sweep.cpp
  jobs/task_outputs.cpp
  jobs/visit_items.cpp
  jobs/visit_whole.cpp
  model/checksum.cpp
  model/read_model.cpp
  model/save_model.cpp
  nodes/app_source.cpp
  nodes/builtin.cpp
  nodes/model_node.cpp
  plugins/library.cpp
  plugins/registry.cpp
  render/graph_text.cpp
  render/inspect.cpp
  render/job_csv.cpp
  render/job_report.cpp
  render/job_text.cpp
  render/json.cpp
  render/measures.cpp
  render/node_help.cpp
  render/page/graph_figure.cpp
  render/page/markup.cpp
  render/page/page.cpp
  render/page/plot_figure.cpp
  render/page/step_section.cpp
  render/run_report.cpp
  render/text_table.cpp
  run/feeder.cpp
  run/output_check.cpp
  run/runner.cpp
  run/session.cpp
  run/stage.cpp
  train/assemble.cpp
  train/fit.cpp
  train/spool.cpp
  train/train.cpp)
add_library(Radial::radial ALIAS radial)
radial_embed(radial kPageAssets render/page/page.css render/page/page.js)
target_include_directories(radial PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(radial SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_features(radial PUBLIC cxx_std_20)
target_compile_definitions(radial PRIVATE BOOST_DLL_USE_STD_FS)
target_compile_options(radial PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)
target_link_libraries(radial PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json TBB::tbb
                                     yaml-cpp ${CMAKE_DL_LIBS})
# Calls within the library then need no look-up when it loads.
target_link_options(radial PRIVATE LINKER:-Bsymbolic-functions)
file(GLOB export_templates CONFIGURE_DEPENDS export/templates/*)
radial_embed(radial kExportTemplates ${export_templates})
set_target_properties(radial PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

add_executable(radial_manifest plugins/write_manifest.cpp)
add_executable(Radial::manifest ALIAS radial_manifest)
target_link_libraries(radial_manifest PRIVATE radial)
set_target_properties(radial_manifest PROPERTIES OUTPUT_NAME radial-manifest EXPORT_NAME manifest)

add_subdirectory(cli)
add_subdirectory(video)
add_subdirectory(gst)
