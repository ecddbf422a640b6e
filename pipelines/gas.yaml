# The gas sensor classifier: trains on one table and scores another.
#   radial run pipelines/gas.yaml --set classifier.backend=hardware --report gas.html
# The sample data is synthetic. For your own train.csv and test.csv: --set data=FOLDER
vars:
  data: ../samples/gas
  model: ""  # a file to keep the model in; by default it stays with the job's state

steps:
  train:
    command: train
    output: ${model}
    nodes:
      examples: {type: tablesrc, location: "${data}/train.csv", label: gas}
      learner:  {type: rce, neurons: 128}
    links:
      - examples ! learner
  test:
    nodes:
      source:     {type: tablesrc, location: "${data}/test.csv", label: gas}
      classifier: {type: model, location: "${train.model}"}
      result:     {type: score}
    links:
      - source ! classifier ! result
