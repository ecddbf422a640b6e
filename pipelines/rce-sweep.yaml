# Which is the smallest RCE chip that is accurate enough?
#   radial run pipelines/rce-sweep.yaml --report sweep.html
# The choice is made by cross-validation on the training table, so a test table stays unseen.
# For your own: --set table=train.csv --set label=COLUMN --set accuracy=0.99
vars:
  table: ../samples/digits/train.csv
  label: digit
  accuracy: 0.97

matrix:
  learner.neurons: [12, 32, 128]
  learner.bytes: [6, 12, 32]
  learner.metric: [l2, l1]
folds: 3
pick: {score: accuracy, at-least: "${accuracy}", cost: gates}
show: [strict_accuracy, neurons]

steps:
  train:
    command: train
    nodes:
      source: &source {type: tablesrc, location: "${table}", label: "${label}"}
      learner: {type: rce}
    links:
      - source ! learner
  test:
    nodes:
      source: *source
      classifier: {type: model, location: "${train.model}", backend: hardware}
      result: {type: score}
    links:
      - source ! classifier ! result
