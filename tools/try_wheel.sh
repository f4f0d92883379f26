#!/bin/sh
# Build the wheel into dist/, install it into an empty environment outside the checkout, and use
# it there as a newcomer would. Usage: try_wheel.sh PYTHON [WHAT PIP IS TO INSTALL INSTEAD]
set -eu
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
rm -rf dist
"$1" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist .
"$1" -m venv "$place/venv"
"$place/venv/bin/pip" install --quiet --disable-pip-version-check "${2:-$(ls dist/*.whl)[pinned]}"
sed -n 's/^\$ //p' README.md >"$place/readme.sh"
if [ -x .lean/bin/lean ]; then export LEAN="${LEAN:-$PWD/.lean/bin/lean}"; fi

cd "$place"
unset PYTHONPATH
venv/bin/boardproof --version
venv/bin/boardproof list | grep -q peaceable-queens
PATH="$place/venv/bin:$PATH" sh -e readme.sh >/dev/null
venv/bin/boardproof report certificates --out report.html >/dev/null
test -s report.html
venv/bin/boardproof verify --only 'queens.*' --only all.formula --only 'guarded.*' >/dev/null
test -s proofs/all.formula/certificate.json
test -f venv/lib/python*/site-packages/boardproof/bundled/lean/Main.lean
if command -v "${LEAN:-lean}" >/dev/null; then venv/bin/boardproof audit proofs/queens.classes; fi
test -f venv/lib/python*/site-packages/boardproof/py.typed
echo "the wheel runs the commands of the README, and proves bundled claims"
