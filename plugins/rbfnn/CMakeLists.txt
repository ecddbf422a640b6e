radial_add_library(rbfnn_reference
  SOURCES reference/rbfnn_edges.c reference/rbfnn_inputs.c reference/rbfnn_network.c
          reference/rbfnn_stages.c)

radial_add_library(rbfnn_detect
  SOURCES detect/bounds.cpp detect/detector.cpp detect/filters_simd.cpp detect/hysteresis.cpp
          detect/network_simd.cpp detect/planes.cpp detect/ridges_simd.cpp
  LIBRARIES rbfnn_reference radial_simd)

radial_add_library(rbfnn_train
  SOURCES train/examples.cpp train/front_search.cpp train/hybrid.cpp train/learning_rules.cpp
          train/lessons.cpp train/marks.cpp train/refine.cpp train/thresholds.cpp train/trainer.cpp
  LIBRARIES radial_pictures rbfnn_detect)

radial_add_library(rbfnn_hardware
  SOURCES hardware/chip_config.cpp hardware/chip_detector.cpp hardware/chip_rules.cpp
  LIBRARIES hw_rbfnn rbfnn_train)

radial_add_plugin(rbfnn
  SOURCES export_c.cpp export_rtl.cpp model_record.cpp node.cpp reporting.cpp training.cpp
  LIBRARIES fmt::fmt radial_rtl_design rbfnn_hardware)

radial_embed(rbfnn_plugin kRbfnnRtl ${RADIAL_RBFNN_RTL})
file(GLOB reference_files CONFIGURE_DEPENDS reference/*.[ch])
radial_embed(rbfnn_plugin kRbfnnC ${reference_files})
radial_embed(rbfnn_plugin kShippedModel shipped_model.yaml)  # made by pipelines/train-edges.yaml
