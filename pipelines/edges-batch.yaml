# A folder of photos to edge maps. A second run does only the photos that are new or changed.
#   radial run pipelines/edges-batch.yaml --set input='in/*.jpg' --set output=out
vars:
  input: ../samples/photos  # a folder, or a pattern
  output:                   # a folder; the input's subfolders are kept

nodes:
  photos: {type: imagesrc, location: "${input}"}
  edges:  {type: rbfnn}
  maps:   {type: imagesink, location: "${output}/{name}.png"}
links:
  - photos ! edges ! maps
