# The hand posture half of Table 1 of Cho et al. (2019), with the neurons that the paper gives each
# learner. The markers in a row have no order, so the learners see order-free features of them.
#   radial run pipelines/rce-table1-postures.yaml --set data="$RADIAL_DATA_DIR/postures"
steps:
  train:
    command: train
    nodes:
      rows:    {type: tablesrc, location: "${data}/train.csv"}
      points:  {type: features, kinds: points}
      learner: {type: rce}
    links:
      - rows ! points ! learner
  test:
    nodes:
      rows:       {type: tablesrc, location: "${data}/test.csv"}
      classifier: {type: model, location: "${train.model}"}
      result:     {type: score}
    links:
      - rows ! classifier ! result
matrix:
  - {learner.learner: zoned, learner.neurons: 641}
  - {learner.learner: tr, learner.neurons: 752}
  - {learner.learner: hpl, learner.neurons: 911}
  - {learner.learner: dda, learner.neurons: 1164}
  - {learner.learner: compact, learner.neurons: 32}
show: [neurons, strict_accuracy, accuracy]
vars: {data: ../samples/postures}
