matrix:
  - {learner.neurons: [8, 32], learner.metric: [l2, l1]}
  - {learner.learner: dda}
seeds: 2
folds: 3
pick: {score: accuracy, at-least: 0.9, cost: gates}
show: [neurons]
steps:
  train:
    command: train
    nodes: {source: {type: testsrc}, learner: {type: rce}}
    links: [source ! learner]
  test:
    nodes: {source: {type: testsrc}, classifier: {type: model, location: "${train.model}"}}
    links: [source ! classifier]
