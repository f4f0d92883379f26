# Every target but `check` first creates the environment that it needs, in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
LEAN_VERSION := $(lastword $(subst :v, ,$(shell cat lean/lean-toolchain)))
LEAN_TOOLS := $(if $(LEAN)$(shell command -v lean),,.lean/bin/lean)

.PHONY: verify check test test-newest cut-rules lint report audit test-audit atlas new-terms catalogue draw bench wheel clean

verify: $(VENV)/with-pinned  ## prove every claim afresh, and check it
	$(BIN)/boardproof verify verify --out proofs

check:  ## check the stored certificates with the standard library alone
	PYTHONPATH=src $(PYTHON) -S -m boardproof.kernel proofs --allow-unchecked

test: $(VENV)/with-dev
	$(BIN)/pytest -n auto --dist worksteal

test-newest:  ## a quick set on the newest Python, where forking and imports change first
	micromamba create --quiet --yes --prefix "$(CURDIR)/.newest" --channel conda-forge 'python>=3.15' pip
	.newest/bin/python -m pip install --quiet --disable-pip-version-check --editable '.[pinned,test]'
	.newest/bin/python -m pytest -q -p no:cacheprovider -k 'not jupyter' tests/store/test_lock.py \
		tests/runtime/test_embedding.py tests/runtime/test_signals.py tests/runtime/test_workers.py

cut-rules: $(VENV)/with-dev  ## cut each rule out of the kernel in turn; ARGS="--sample N" for some
	$(BIN)/python tools/cut_rules.py $(ARGS)

lint: $(VENV)/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

report: $(VENV)/with-pinned  ## write report.html
	$(BIN)/boardproof report proofs --out report.html

audit: $(VENV)/with-pinned $(LEAN_TOOLS)  ## verify the stored certificates in Lean
	$(BIN)/boardproof audit proofs

test-audit: $(VENV)/with-dev $(LEAN_TOOLS)  ## test Lean's specification and checker
	$(BIN)/pytest -n auto --dist worksteal tests/audit

atlas: $(VENV)/with-pinned  ## certify the published sequences; ARGS=--quick for the first terms
	$(BIN)/python tools/atlas.py $(ARGS)

new-terms: $(VENV)/with-pinned  ## go past the OEIS's last terms, and write b-files; ARGS=--quick for CI
	$(BIN)/python tools/atlas.py --new $(ARGS)
	$(BIN)/python tools/recount/recount.py $(ARGS)

catalogue: $(VENV)/with-pinned  ## extend results/catalogue.json, a minute a width; ARGS="--seconds 5"
	$(BIN)/python tools/catalogue.py $(ARGS)

draw: $(VENV)/with-bench  ## race the peers on problems drawn at random; ARGS="SEED COUNT SECONDS"
	$(BIN)/python bench/draw.py $(or $(ARGS),1 60 15)

bench: $(VENV)/with-bench  ## time us beside the peers; ARGS=--help for fewer rows or more tables
	$(BIN)/python bench/run.py $(ARGS)

wheel: $(VENV)/with-pinned  ## build the wheel, and try it in an empty environment
	sh tools/try_wheel.sh $(BIN)/python

clean:
	rm -rf $(VENV) .lean .newest lean/.lake dist report.html

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[pinned,$*]'
	$(BIN)/python -m compileall -q src
	@touch $@

.lean/bin/lean:
	@command -v micromamba >/dev/null || { echo "Install micromamba, or Lean 4 itself." >&2; exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/.lean" --channel conda-forge 'lean4=$(LEAN_VERSION)'
