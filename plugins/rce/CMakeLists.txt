find_package(Eigen3 REQUIRED NO_MODULE)

radial_add_library(rce_reference SOURCES reference/rce.c)

radial_add_library(rce_inference
  SOURCES bank.cpp bank_simd.cpp classifier.cpp processor.cpp projector_simd.cpp
  LIBRARIES hw_rce radial_simd rce_reference)

radial_add_library(rce_training
  SOURCES training/compact.cpp training/descent.cpp training/examples.cpp
          training/gradients_simd.cpp training/matrix.cpp
          training/matrix_simd.cpp training/memory.cpp training/neurons.cpp training/paper.cpp training/prototypes.cpp training/ramps.cpp
          training/recipe.cpp training/relevance.cpp training/rounding.cpp
          training/software_learner.cpp training/space.cpp training/teaching.cpp training/trial.cpp
          training/validation.cpp
  LIBRARIES Eigen3::Eigen rce_inference TBB::tbb)

radial_add_plugin(rce
  SOURCES node/chip_backend.cpp node/collector.cpp node/export_c.cpp node/export_rtl.cpp
          node/rce.cpp node/state.cpp node/summary.cpp node/trainer.cpp
  LIBRARIES fmt::fmt radial_rtl_design rce_training)

radial_embed(rce_plugin kRceRtl ${RADIAL_RCE_RTL})
radial_embed(rce_plugin kRceC reference/rce.c reference/rce.h)
