# Teaches rbfnn to copy Canny. As it stands, this makes the model that ships with rbfnn:
#   radial train -o plugins/rbfnn/shipped_model.yaml pipelines/train-edges.yaml
nodes:
  photos:  {type: imagesrc, location: "${photos}"}
  teacher: {type: canny}
  edges:   {type: rbfnn}
links:
  - photos ! edges
  - photos ! teacher ! edges.target
vars: {photos: ../samples/photos}
