#!/usr/bin/env bash
# The models that earlier releases saved still give the same bytes, on both backends.
# Usage: stored_models_test.sh RADIAL FIXTURES
set -euo pipefail
radial=$1
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

declare -A sources=([csv]=tablesrc [wav]=wavsrc [png]=imagesrc)
declare -A sinks=([csv]=tablesink [pgm]=imagesink)

for model in "$2"/version*/models/*.yaml; do
  cd "$(dirname "$model")/.."
  name=$(basename "$model" .yaml)
  input=$(ls "inputs/${name%%-*}".*) # edges-context reads edges.png
  expected=$(ls "expected/$name".*)
  found=$out/found.${expected##*.}
  for backend in software hardware; do
    echo "$model, $backend"
    "$radial" launch --quiet --backend $backend "${sources[${input##*.}]}" "location=$input" \
      ! model "location=$model" ! "${sinks[${expected##*.}]}" "location=$found"
    cmp "$expected" "$found"
    rm "$found"
  done
done
