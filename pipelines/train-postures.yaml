# A set of points in each row (X0,Y0,Z0,X1,...), in any order, some of them missing:
#   radial train -o postures.yaml pipelines/train-postures.yaml --set data=markers.csv --set label=pose
nodes:
  source:     {type: tablesrc, location: "${data}", label: "${label}"}
  digitize:   {type: digitize}
  features:   {type: features, kinds: points}
  classifier: {type: rce}
links:
  - source ! digitize ! features ! classifier
vars: {data: ../samples/postures/train.csv, label: Class}
