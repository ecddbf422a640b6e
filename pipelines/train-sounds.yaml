# Words or other short sounds, one to a file, named LABEL_ANYTHING.wav:
#   radial train -o words.yaml pipelines/train-sounds.yaml --set data=recordings
# With a folder for each class, add --set labels=folder.
nodes:
  source:     {type: wavsrc, location: "${data}", label-from: "${labels}"}
  digitize:   {type: digitize}
  window:     {type: window, whole: true}
  features:   {type: features, kinds: cepstra}
  classifier: {type: rce}
links:
  - source ! digitize ! window ! features ! classifier
vars: {data: ../samples/whistles/train, labels: "{}_*"}
