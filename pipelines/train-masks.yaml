# Teaches rbfnn your own edges. Each photo is paired with the mask of the same name.
#   radial train -o mine.yaml pipelines/train-masks.yaml --set photos=photos --set masks=masks
nodes:
  source:  {type: imagesrc, location: "${photos}"}
  teacher: {type: imagesrc, location: "${masks}"}
  edges:   {type: rbfnn, inputs: context}
links:
  - source ! edges
  - teacher ! edges.target
vars: {photos: photos, masks: masks}
