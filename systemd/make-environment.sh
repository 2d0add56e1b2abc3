#!/bin/bash
# Makes a Python environment with all that Vigil needs, on top of apt's numpy, OpenCV and pygame.
#
#   systemd/make-environment.sh FOLDER [EXTRA...]
set -euo pipefail

folder=$1
shift
/usr/bin/python3 -m venv --system-site-packages "$folder"
/usr/bin/python3 "$(dirname "$0")/pip_requirements.py" "$@" >"$folder/requirements.txt"
# Held at apt's version, so that pip picks releases that accept it, and never replaces it.
/usr/bin/python3 -c 'import numpy; print(f"numpy=={numpy.__version__}")' >"$folder/constraints.txt"
"$folder/bin/pip" install --quiet --requirement "$folder/requirements.txt" \
  --constraint "$folder/constraints.txt"
