#!/usr/bin/env bash
# Report pages in headless Chromium. Usage: page_test.sh RADIAL SOURCE_FOLDER
set -euo pipefail
radial=$1 source=$2
command -v chromium >/dev/null || { echo "skipped: no chromium" && exit 77; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
planted='<i id=planted>'

mkdir data
for table in train test; do sed "s/ethanol/$planted/" "$source/samples/gas/$table.csv" >data/$table.csv; done
cat - "$source/pipelines/gas.yaml" >sweep.yaml <<'END'
matrix: {learner.neurons: [100, 6, 20], learner.learner: tr, classifier.lanes: [1, 8]}
pick: {at-least: 0.7}
END
"$radial" run sweep.yaml --state state --set data=data --backend hardware --report sweep.html

cp "$source/samples/photos/coins.jpg" "$planted.jpg"
"$radial" launch --report edges.html imagesrc location="$planted.jpg" name=i ! \
  rbfnn backend=hardware lanes=16 ! score name=s i. ! canny ! s.target

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --user-data-dir="$work/profile" '--window-size=1280,900')
if ((EUID == 0)); then flags+=(--no-sandbox); fi
for page in sweep edges; do
  printf '<script>%s</script>\n' "$(<"$source/tests/engine/jobs/page_probe.js")" >>$page.html
  chromium "${flags[@]}" --dump-dom "file://$work/$page.html" >dom.html 2>chromium.log
  title=$(grep -o -m1 '<title>[^<]*' dom.html)
  echo "$page: ${title#<title>}"
  [[ $title == '<title>PASSED' ]]
done
