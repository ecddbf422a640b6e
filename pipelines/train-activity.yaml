# Long motion recordings with a label column, such as walking and sitting:
#   radial train -o activity.yaml pipelines/train-activity.yaml --set data='logs/*.csv' --set label=state
nodes:
  source:     {type: tablesrc, location: "${data}", label: "${label}"}
  digitize:   {type: digitize}
  window:     {type: window, size: 128, hop: 64}
  features:   {type: features}
  classifier: {type: rce}
links:
  - source ! digitize ! window ! features ! classifier
vars: {data: ../samples/activity/train, label: activity}
