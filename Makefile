PYTHON ?= python3
VENV ?= .venv
VIGIL_VM_CACHE ?= $(HOME)/.cache/vigil-vm
BIN := $(VENV)/bin

# The tests start Vigil many times, which is twice as slow without its bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test soak lint arm vm

run: $(VENV)/.run
	$(BIN)/vigil play $(ARGS)

test: $(VENV)/.test
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

soak: $(VENV)/.soak
	$(BIN)/pytest -n 2 --dist worksteal -m soak $(ARGS)

lint: $(VENV)/.lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	mkdir -p build && $(BIN)/python -m device.phones.declarations >build/wire.d.ts
	npm run --silent lint

arm: $(VENV)/.run
	systemd/arm/run.sh $(BIN)/python

vm: $(VENV)/.run
	systemd/vm/build.sh $(BIN)/python $(VIGIL_VM_CACHE)
	$(BIN)/python systemd/vm/host.py $(VIGIL_VM_CACHE)

node_modules: package.json
	npm install --silent --no-package-lock
	@touch $@

$(VENV)/.run: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Vigil needs Python 3.11 or later; try make PYTHON=python3.11" * (sys.version_info < (3, 11)) or 0)'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	@touch $@

# Without their dependencies, which only a Pi has: the tests check our calls against their source.
$(VENV)/.test: $(VENV)/.run
	$(BIN)/pip install --quiet --editable '.[test]'
	$(BIN)/pip install --quiet --no-deps picamera2==0.3.31 rpi-lgpio==0.6
	@touch $@

$(VENV)/.soak: $(VENV)/.test
	$(BIN)/pip install --quiet --editable '.[soak]'
	@touch $@

$(VENV)/.lint: $(VENV)/.run
	$(BIN)/pip install --quiet --editable '.[lint,training]'
	@touch $@
