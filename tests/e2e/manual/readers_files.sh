# shellcheck shell=bash
# What the manual takes its reader to have. Each function for_PAGE makes it for docs/PAGE.md.

cp -r "$SAMPLES" "$PIPELINES" .
export HOME=$PWD XDG_STATE_HOME=$PWD/state

# A serial port that sends the next of the sample recordings once it is opened, and then goes away.
boards=0
plug_in_board() {
  wait
  cut -d, -f1-4 "samples/activity/train/user$((++boards)).csv" >sent
  socat -U PTY,link=board,rawer,wait-slave,pty-interval=0.02 SYSTEM:'sleep 0.3; cat sent; sleep 1' 2>/dev/null &
  until [[ -e board ]]; do sleep 0.02; done
}

# copy_photos FOLDER PATTERN
copy_photos() {
  radial launch --quiet imagesrc location="samples/$2" ! resize width=192 height=128 ! imagesink location="$1"
}

draw_masks() {
  copy_photos photos/ 'photos/c*.jpg'
  radial launch --quiet imagesrc location=photos ! canny ! imagesink location=masks/
}

# mask_parts PICTURES MASKS: the lower half of each is marked.
mask_parts() {
  copy_photos "$1/" 'textures/*.jpg'
  mkdir "$2"
  for part in "$1"/*; do
    part=$(basename "${part%%.*}")
    { echo 'P5 192 128 255' && head -c 12288 /dev/zero && head -c 12288 /dev/zero | tr '\0' '\377'; } >"$2/$part.pgm"
  done
}

for_data() {
  radial train --quiet -o har.yaml tablesrc location=samples/activity/train label=activity ! window ! features ! rce
  awk -F, 'NR > 1 { printf "%d %d %d\n", $2 * 16384, $3 * 16384, $4 * 16384 }' samples/activity/test/user5.csv >counts.txt
}

for_first-edges() { draw_masks; }

for_gstreamer() {
  radial train --quiet -o parts.yaml imagesrc location=samples/textures label-from=name ! window size=32 ! features ! rce
}

for_install() { cp "$SAMPLES/../tests/e2e/install/both_jobs.cpp" app.cpp && for_plugins; }

for_pictures() {
  for split in train test; do
    copy_photos "$split/cat/" 'photos/c*.jpg'
    copy_photos "$split/dog/" 'photos/[!c]*.jpg'
  done
  mask_parts parts masks
  mask_parts more more-masks
}

for_plugins() {
  cmake --install build --prefix installed >/dev/null
  export CMAKE_PREFIX_PATH=$PWD/installed PKG_CONFIG_PATH=$PWD/installed/lib/pkgconfig
}

for_rbfnn() {
  draw_masks
  export RADIAL_DATA_DIR=$PWD/data
  copy_photos 'data/wang/train/dinosaur-{index}.jpg' 'photos/c*.jpg'
  copy_photos 'data/wang/test/dinosaur-43{index}.jpg' 'photos/[!c]*.jpg'
}
