#!/usr/bin/env bash
# Goes past each limit of docs/limits.md, and expects a refusal that names it.
# Usage: limits_test.sh RADIAL. The caps only tell a refusal from a run-away: they are no benchmark.
set -uo pipefail
radial=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit
export XDG_STATE_HOME=$folder/state
failures=0
core=$(taskset --cpu-list --pid $$ | grep -o '[0-9]*$') # one, since each worker takes address space

# capped ARGUMENT...: runs radial within 1 GB of address space and 10 s of CPU.
capped() {
  (ulimit -v 1000000 -t 10 && exec timeout 120 taskset --cpu-list "$core" "$radial" "$@")
}

fail() {
  echo "FAILED: $*" | cut -c 1-600
  failures=$((failures + 1))
}

# refused MESSAGE ARGUMENT...
refused() {
  local said status
  said=$(capped "${@:2}" 2>&1 >/dev/null)
  status=$?
  if ((status != 1 && status != 2)) || [[ $said != *"$1"* ]]; then
    fail "expected '$1', found status $status and: $said"
  fi
}

accepted() {
  local said
  said=$(capped "$@" 2>&1 >/dev/null) || fail "${*:1:8}: $said"
}

# repeat COUNT TEXT: with each & in it replaced by 1, 2, ...
repeat() { seq "$1" | sed "s/.*/$2/" | tr -d '\n' | tr '|' '\n'; }
# fill BYTES LETTER
fill() { head -c "$1" /dev/zero | tr '\0' "$2"; }
# described MESSAGE: the description on standard input is refused.
described() {
  cat >job.yaml
  refused "$1" run job.yaml
}
# tabled MESSAGE FILE
tabled() { refused "$1" launch tablesrc "location=$2" ! nullsink; }
# trained MESSAGE WORD...
trained() { refused "$1" train -o model.yaml "${@:2}"; }

readonly plain='nodes: {s: {type: testsrc}, n: {type: nullsink}}
links: [s ! n]'

descriptions() {
  accepted launch "testsrc $(repeat 998 '! identity ') ! nullsink"
  refused 'limit of 1000 nodes' launch "testsrc $(repeat 999 '! identity ') ! nullsink"
  refused 'limit of 20000 words' launch "$(repeat 20001 'a ')"
  described 'limit of 4 MiB' < <(fill 4194305 ' ')
  described 'limit of 32' < <(fill 33 '['; fill 33 ']')
  described 'limit of 200000 brackets' < <(fill 4194304 '[')
  described 'limit of 1000000 values' < <(echo "- &a [$(repeat 1000 "'',")]"; repeat 1000 '- *a|')
  described 'limit of 16 MiB of text' < <(echo "- &a $(fill 1000000 x)"; repeat 900 '- *a|')
  described 'limit of 10000 links' < <(echo "${plain%]}$(repeat 10000 '!s')]")
  described 'limit of 1000 variables' < <(echo "$plain"; echo vars:; repeat 1001 ' v&: 1|')
  described '100 substitutions' <<<"{vars: {a: '\${a}'}, nodes: {s: {type: '\${a}'}}}"
  described 'limit of 64 KiB' <<<"nodes: {s: {type: $(fill 65537 x)}}"
  described 'limit of 16 MiB' < <(
    printf 'vars: {a: %s}\nnodes:\n s:\n' "$(fill 60000 x)"
    repeat 50000 "  k&: \${a}|"
  )
}

jobs() {
  described 'from 1 to 1000' <<<"$plain"$'\nseeds: 1001'
  described 'from 2 to 1000' <<<"$plain"$'\nfolds: 1001'
  described 'limit of 100 keys' < <(echo "$plain"; echo matrix:; repeat 101 ' s.k&: 1|')
  described 'limit of 20000 runs' < <(echo "$plain"; echo matrix:; repeat 99 ' s.k&: [1, 2]|')
}

models() {
  fill 200000000 '[' >brackets.yaml
  refused 'limit of 200000 brackets' launch testsrc ! model location=brackets.yaml ! nullsink
  truncate --size=257M large.yaml
  refused 'limit of 256 MiB' launch testsrc ! model location=large.yaml ! nullsink
  accepted train -o small.yaml testsrc ! digitize
  refused 'with those inside models' launch "testsrc $(repeat 600 '! model location=small.yaml ')"
}

tables() {
  fill 5000000 1 >line.csv
  tabled 'over 4 MB' line.csv
  { repeat 65536 'c&,'; echo last; repeat 65536 '1,'; echo 1; } >wide.csv
  tabled 'over 65536 columns' wide.csv
  echo '1 1:1 2000000000:1' >wide.svm
  tabled '1 to 65536 features' wide.svm
  { echo '{'; fill 70000000 ' '; } >large.json
  tabled 'limited to 64 MB' large.json
  { printf '{"a":'; fill 1000000 '['; } >deep.json
  tabled 'limit of 32' deep.json
  { printf '\xa1'; fill 1000000 '\177'; } >strings.cbor
  tabled 'limit of 32' strings.cbor
  echo "{\"payload\": {\"interval_ms\": 1, \"values\": [], \"sensors\": [$(repeat 4096 '{},'){}]}}" >many.json
  tabled 'at most 4096' many.json
  { printf '\x9f'; fill 60000000 '\240'; } >maps.cbor
  tabled 'over 100000 values' maps.cbor
  local recording='\xa3\x6binterval_ms\x01\x67sensors\x81\xa1\x64name\x61x\x66values\x9f'
  { printf '%b' "$recording"; fill 60000000 '\1'; printf '\xff'; } >bytes.cbor
  accepted launch tablesrc location=bytes.cbor limit=1 ! nullsink
  { echo code; seq -f 'k%.0f' 1025; } >codes.csv
  refused 'over 1024 categories' launch tablesrc location=codes.csv categories=code ! nullsink
  { echo x,kind; seq -f '1,k%.0f' 1000001; } >labels.csv
  refused '1000000 different labels' launch tablesrc location=labels.csv label=kind ! nullsink
  trained '4096 different labels' tablesrc location=labels.csv label=kind limit=4097 ! rce
}

signals() {
  local many_rows=(testsrc channels=1 rows=65536 packets=65)
  refused 'from 1 to 4194304' launch testsrc ! window size=4194305 ! nullsink
  trained 'expected 1 to 4194304' testsrc ! digitize ! window seconds=1e9 ! features
  trained 'may have 4194304 samples' "${many_rows[@]}" ! digitize ! window whole=true ! features
  trained 'expected samples at about' testsrc rate=100 ! digitize rate=3201 ! window ! features
  trained 'expected samples at about' testsrc rate=100 ! digitize rate=0.009 ! window ! features
  { repeat 16385 'c&,'; echo kind; repeat 16385 '&,'; echo a; } >features.csv
  trained 'up to 1024 points' tablesrc location=features.csv label=kind ! features kinds=points dimensions=1
  trained 'up to 262144 mel bands' testsrc channels=9 ! digitize ! window ! features kinds=mel steps=256 mels=128
  trained 'expected 1 to 16384' tablesrc location=features.csv label=kind ! rce
  refused 'from 1 to 1000000' train -o model.yaml testsrc ! rce neurons=1000001
  accepted train -o long.yaml testsrc channels=1 classes=1 rows=65536 packets=17 ! digitize \
    ! window size=1100000 hop=4000 ! features kinds=statistics ! rce
  refused 'at most 1048576 values' export long.yaml --format c -o out
  accepted train -o classes.yaml testsrc packets=40 ! rce neurons=3
  refused 'limit of 256 MB' launch testsrc ! model location=classes.yaml backend=hardware \
    units=1000000 unit-bytes=16384 ! nullsink
}

pictures() {
  local png='\x89PNG\r\n\x1a\n\0\0\0\rIHDR' grey='\x08\0\0\0\0' pixels='\0\0\0\0IDAT'
  printf '%b' "$png" '\0\x01\0\0\0\0\0\x01' "$grey" '\x4e\x19\xbc\x04' "$pixels" >long.png
  refused '65535 pixels a side' launch imagesrc location=long.png ! nullsink
  printf '%b' "$png" '\0\0\x7f\xff\0\0\x7f\xff' "$grey" '\x6c\x99\x59\xe1' "$pixels" >vast.png
  refused '268435456 in all' launch imagesrc location=vast.png ! nullsink
  echo 'P6 30000 30000 255' >vast.ppm
  refused '268435456 in all' launch imagesrc location=vast.ppm ! nullsink
  truncate --size=1025M large.png
  refused 'limit of 1 GiB' launch imagesrc location=large.png ! nullsink
  { echo 'P5 2049 2049 255'; fill $((2049 * 2049)) x; } >flat.pgm
  refused '268435456 in all' launch imagesrc location=flat.pgm ! resize width=65535 height=65535 ! nullsink
  refused 'limit of 4194304 tiles' launch imagesrc location=flat.pgm ! window size=1 ! nullsink
}

for part in descriptions jobs models tables signals pictures; do $part; done
((failures == 0))
