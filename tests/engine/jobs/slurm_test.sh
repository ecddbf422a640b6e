#!/usr/bin/env bash
# `radial submit` against a real Slurm of one node, which lives in a temporary folder on loopback.
# Usage: slurm_test.sh RADIAL SOURCE_FOLDER
set -euo pipefail
radial=$1 source=$2
PATH=$PATH:/usr/sbin

skip() { echo "skipped: $1" && exit 77; }
fail() { echo "FAILED: $1" && exit 1; }

for program in slurmctld slurmd sbatch; do command -v $program >/dev/null || skip "no $program"; done

# The daemons can listen only on every address or on that of the host's name, and they ask for no
# password. So that name must mean loopback, if need be in a namespace of the test's own.
if [[ $(getent ahostsv4 "$(uname -n)") != 127.* ]]; then
  if [[ $(uname -n) == localhost ]] || ! unshare --uts true 2>/dev/null; then
    skip "this host's name is not a loopback address"
  fi
  exec unshare --uts bash -c 'hostname localhost && exec "$@"' - "$0" "$@"
fi

work=$(mktemp -d)
daemons=()
clean_up() {
  local status=$?
  if ((status != 0)); then tail -n 20 "$work"/*.log "$work"/state/radial/*/slurm/*.log || true; fi
  if ((${#daemons[@]} > 0)); then
    timeout 5 scancel --me 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
  fi
  wait
  rm -rf "$work"
}
trap clean_up EXIT
export SLURM_CONF=$work/slurm.conf XDG_STATE_HOME=$work/state
unset "${!SBATCH_@}" SLURM_CLUSTERS

start_cluster() {
  local host address port=$((20000 + $$ % 5000 * 2))
  host=$(uname -n)
  read -r address _ < <(getent ahostsv4 "$host")
  mkdir "$work/controller" "$work/node"
  cat >"$SLURM_CONF" <<EOF
ClusterName=radial
SlurmctldHost=${host%%.*}($address)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
StateSaveLocation=$work/controller
SlurmdSpoolDir=$work/node
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
NodeName=worker NodeHostname=${host%%.*} NodeAddr=$address CPUs=4
PartitionName=main Nodes=worker Default=YES State=UP
EOF
  slurmctld -D >"$work/slurmctld.log" 2>&1 &
  daemons+=($!)
  slurmd -D -N worker >"$work/slurmd.log" 2>&1 &
  daemons+=($!)
  for _ in {1..150}; do
    if [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; then return; fi
    sleep 0.2
  done
  fail "the cluster did not start"
}

# Sooner than --wait, whose polls grow far apart.
submit_and_wait() {
  "$radial" submit "$@" >submitted
  while [[ -n $(squeue --noheader) ]]; do sleep 0.1; done
  cp "$(sed -n 's/^merge: job [0-9]*, log //p' submitted)" merged
}

# Its name would run a command, or end the script's line, if it were not kept as text.
folder=$work/$'it\'s $(touch hacked) "a"\n#SBATCH --hold %j'
mkdir "$folder"
cd "$folder"
start_cluster

echo "a batch with one bad photo"
cp -r "$source/samples/photos" in
head -c 2000 in/cat.jpg >in/half.jpg
batch=("$source/pipelines/edges-batch.yaml" --set input=in --set "output=$folder/out")
submit_and_wait "${batch[@]}" --tasks 3 --report batch.json
grep -q '^run: array [0-9]*, 3 tasks$' submitted || fail "expected an array of 3: $(<submitted)"
grep -q 'half.jpg: the file is cut short' merged || fail "the merge should name the bad photo"
grep -q '1 of 10 items failed' merged || fail "the merge should count the failures"
grep -q '"item": "in/half.jpg"' batch.json || fail "the report should name the bad photo"

echo "a second submit redoes only that one"
stat -c '%n %z' out/* >before
cp in/coins.jpg in/half.jpg
"$radial" submit "${batch[@]}" --wait --report batch.json >submitted
grep -q '^run: array [0-9]*, 1 task$' submitted || fail "expected an array of 1: $(<submitted)"
grep -q '"skipped": 9' batch.json || fail "expected 9 items to be skipped"
stat -c '%n %z' out/* | grep -v half.png | cmp - before
"$radial" run "${batch[@]}" --set output=local --state local-state
diff -r out local

echo "a sweep in two steps equals a local run, its failed case included"
sweep=("$source/pipelines/rce-sweep.yaml" --set table="$source/samples/gas/train.csv"
  --set label=gas --set 'learner.neurons=8,32' --set learner.bytes=6 --set learner.metric=l2
  --set classifier.units=8)
submit_and_wait "${sweep[@]}" --tasks 2 --report cluster.csv
[[ $(grep -c ': array' submitted) == 2 ]] || fail "expected an array for each step"
grep -q '1 of 2 cases failed' merged || fail "expected the chip to be too small for one case"
if "$radial" run "${sweep[@]}" --fresh --report local.csv; then fail "expected exit 1"; fi
cmp cluster.csv local.csv

echo "what Slurm refuses is an error"
if "$radial" submit "${batch[@]}" --sbatch=--partition=none 2>refusal; then fail "expected exit 1"; fi
grep -q 'Slurm refused the job.*partition' refusal || fail "expected Slurm's reason: $(<refusal)"
[[ -z $(find "$work" -name hacked) ]] || fail "a folder's name was run as a command"
