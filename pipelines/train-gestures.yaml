# Short motion recordings of one class each, in a folder for each class:
#   radial train -o gestures.yaml pipelines/train-gestures.yaml --set data=recordings
# For an Edge Impulse export, whose files are named after their class, add --set labels=name.
nodes:
  source:     {type: tablesrc, location: "${data}", label-from: "${labels}"}
  digitize:   {type: digitize}
  window:     {type: window, seconds: 2, hop-seconds: 0.5}
  features:   {type: features}
  classifier: {type: rce}
links:
  - source ! digitize ! window ! features ! classifier
vars: {data: ../samples/gestures/train, labels: folder}
