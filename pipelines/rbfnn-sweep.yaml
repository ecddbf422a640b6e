# Which pulse-mode edge chip copies Canny well enough, in the fewest cycles?
#   radial run pipelines/rbfnn-sweep.yaml --report sweep.html
# Tf changes the results, so each value is trained. Lanes change only the cycles and the gates, so
# they share a model. For your own photos: --set train='train/*.jpg' --set test='test/*.jpg'
vars:
  train: ../samples/photos/c*.jpg
  test: ../samples/photos/flower.jpg
  f1: 0.998

matrix:
  learner.tf: [16, 64, 256]
  edges.lanes: [1, 4, 16]
pick: {score: f1, at-least: "${f1}", cost: cycles}
show: [frames_per_second]

steps:
  train:
    command: train
    nodes:
      photos:  {type: imagesrc, location: "${train}"}
      teacher: {type: canny}
      learner: {type: rbfnn}
    links:
      - photos ! learner
      - photos ! teacher ! learner.target
  test:
    nodes:
      photos:  {type: imagesrc, location: "${test}"}
      teacher: {type: canny}
      edges:   {type: model, location: "${train.model}", backend: hardware}
      result:  {type: score}
    links:
      - photos ! edges ! result
      - photos ! teacher ! result.target
