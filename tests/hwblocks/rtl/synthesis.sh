#!/bin/bash
# Yosys takes every design down to gates, and finds no latch, logic loop or undriven wire.
set -euo pipefail
command -v yosys >/dev/null || exit 77
cells=$(dirname "$0")/../../../scripts/rtl-cells

"$cells" rce_chip Units=3 Bytes=3 Lanes=2 Features=2 L2=0
"$cells" rce_chip Units=1 Bytes=2
"$cells" pulse_core Inputs=1 Units=2 FrameBits=4 Lanes=2
"$cells" pulse_learning_loop Inputs=1 Units=1 FrameBits=4
"$cells" pulse_kmeans Inputs=1 Units=2
