# Table 1 of Cho et al. (2019): the paper's four learners, each tuned alike, and each allowed the
# neurons that the paper gives it on the gas data. To use that data in place of the synthetic sample:
#   radial run pipelines/rce-table1.yaml --set data="$RADIAL_DATA_DIR/gas"
steps:
  train:
    command: train
    nodes:
      rows:    {type: tablesrc, location: "${data}/train.csv", label: "${label}"}
      learner: {type: rce}
    links:
      - rows ! learner
  test:
    nodes:
      rows:       {type: tablesrc, location: "${data}/test.csv", label: "${label}"}
      classifier: {type: model, location: "${train.model}"}
      result:     {type: score}
    links:
      - rows ! classifier ! result
matrix:
  - {learner.learner: zoned, learner.neurons: 449}
  - {learner.learner: tr, learner.neurons: 509}
  - {learner.learner: hpl, learner.neurons: 559}
  - {learner.learner: dda, learner.neurons: 1026}
  - {learner.learner: compact, learner.neurons: 32}
show: [neurons, strict_accuracy, accuracy]
vars: {data: ../samples/gas, label: gas}
