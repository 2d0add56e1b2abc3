#!/bin/bash
# What run.sh tries on the emulated system. /trial holds Vigil's wheel and a clip of a throw.
set -euo pipefail
cd /trial
PATH=/opt/vigil/bin:$PATH

# Runs the command $2..., shows what it printed last, and fails unless it printed the text $1.
expect() {
  local wanted=$1 started=$SECONDS
  shift
  "$@" >output.txt
  tail --lines 3 output.txt
  if ! grep --quiet --fixed-strings "$wanted" output.txt; then
    echo "Error: \`$*\` did not print \"$wanted\"." >&2
    exit 1
  fi
  echo "($((SECONDS - started)) s)"
}

pip install --quiet --root-user-action ignore --force-reinstall --no-deps vigil_table-*.whl

echo "== numpy, OpenCV, pygame and PyAV are still apt's"
python - <<'PYTHON'
import platform

import av, cv2, numpy, onnxruntime, pygame

print(platform.machine(), "Python", platform.python_version())
for module in (numpy, cv2, pygame, av, onnxruntime):
    print(module.__name__, module.__version__)
assert platform.machine() == "aarch64"
for module in (numpy, cv2, pygame, av):
    assert module.__file__.startswith("/usr/lib/python3/dist-packages/"), module.__file__
PYTHON

for photo in dice.jpg turned.heic; do
  echo "== Reading $photo"
  expect "6 × d6: 1 2 3 4 5 6" vigil read --find d6 "/source/tests/vision/renders/$photo"
done

echo "== Watching a clip"
expect '"throw"' vigil watch --camera throw.avi --json
python - <<'PYTHON'
import json

events = [json.loads(line) for line in open("output.txt")]
(throw,) = [event for event in events if event["event"] == "throw"]
assert sorted(die["value"] for die in throw["dice"]) == [2, 4, 5], throw
assert throw["sure"], throw
PYTHON

echo "== Playing a demo"
expect "Adventure 1 is over" vigil demo godeater --fast --shots shots --size 800x480
