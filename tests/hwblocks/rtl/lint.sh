#!/bin/bash
# Every design is clean under Verilator's -Wall, with no waiver, at ordinary and extreme sizes.
set -euo pipefail
command -v verilator >/dev/null || exit 77
cd "$(dirname "$0")/../../../hwblocks/rtl"

# lint FOLDER TOP [PARAMETER=VALUE]...
lint() {
  local folder=$1 top=$2
  shift 2
  echo "$top $*"
  verilator --lint-only -Wall -y "$folder" "${@/#/-G}" "$folder"/*_pkg.sv "$folder/$top.sv"
}

lint rce rce_chip
lint rce rce_chip Units=1 Bytes=1 Features=1
lint rce rce_chip Units=3 Bytes=16384 Lanes=32
lint rce rce_classifier Units=5 Bytes=7 Lanes=3 "L2=1'b0" CodeBits=6
lint rce rce_classifier Units=32 Bytes=16 Features=128
lint rce rce_classifier Units=70 Neurons=1 Bytes=2 Lanes=4 CodeBits=16
for top in pulse_core pulse_detector; do
  lint rbfnn $top Inputs=1 Units=1 FrameBits=4 Lanes=3
  lint rbfnn $top Units=32
done
for top in pulse_kmeans pulse_learning_loop; do
  lint rbfnn $top Inputs=1 Units=1
  lint rbfnn $top Units=32
done
if grep -rn lint_off .; then exit 1; fi
