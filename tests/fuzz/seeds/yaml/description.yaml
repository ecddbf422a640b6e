vars: {rows: 8, size: "${rows}0"}
nodes:
  source: &made-up {type: testsrc, rows: "${rows}"}
  other: {<<: *made-up, seed: 2}
  cut: {type: window, size: "${size}"}
  first: &sink {type: nullsink}
  second: *sink
links:
  - source ! cut ! first
  - other.out ! second.in
