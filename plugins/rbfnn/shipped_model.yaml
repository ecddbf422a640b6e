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
      widths: 4 4 4 4
      weights: 889 16875 -5105 -594
      bias: 368
      gain: 24
      low: 66
      high: 188
checksum: "89a954c71fb1b4b1"
