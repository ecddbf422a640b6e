# Table 1 of Gargouri and Masmoudi: the NMSE of their 9-4-1 network on three unseen pictures, where
# they found 3.8%, 4.1% and 4.8%. They do not say which pictures, so these are the first three test
# dinosaurs of the Wang set. Learning and detection both run on the clocked model of their chip.
#   radial run pipelines/rbfnn-table1.yaml --set data="$RADIAL_DATA_DIR"
vars: {data: data}
matrix:
  picture: [dinosaur-430, dinosaur-431, dinosaur-432]
show: [nmse, blank_nmse, f1]

steps:
  train:
    command: train
    nodes:
      photos:  {type: imagesrc, location: "${data}/wang/train/dinosaur-*.jpg"}
      teacher: {type: canny, blur: 0, low: 100, high: 200}
      learner: {type: rbfnn, inputs: pixels, invert: true, backend: hardware}
    links:
      - photos ! learner
      - photos ! teacher ! learner.target
  test:
    nodes:
      photo:   {type: imagesrc, location: "${data}/wang/test/${picture}.jpg"}
      teacher: {type: canny, blur: 0, low: 100, high: 200}
      edges:   {type: model, location: "${train.model}", backend: hardware}
      result:  {type: score}
    links:
      - photo ! edges ! result
      - photo ! teacher ! result.target
