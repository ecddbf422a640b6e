# A Radial model. Run it as: ... ! model location=FILE ! ...
radial_model: 1
input:
  kind: ["image"]
labels: []
nodes:
  edges:
    type: rbfnn
    inputs: gradient
    units: 4
    tf: 256
    output: auto
    invert: false
    sensitivity: 1
    learned:
      blur_taps: 28 61
      contrast: 530
      centres: |
        78 255 255
        123 255 255
        26 255 198
        23 0 178
      widths: 5 5 5 5
      weights: -2165 21364 -9210 -418
      bias: 655
      gain: 24
      low: 72
      high: 184
checksum: "efeb9292a677cd72"
