radial_add_library(rbfnn_reference
  SOURCES reference/rbfnn_edges.c reference/rbfnn_inputs.c reference/rbfnn_network.c
          reference/rbfnn_stages.c)
