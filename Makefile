PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/python -m pytest -n auto --dist worksteal
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test test-fast test-browsers lint lint-js languages bench stress test-pins test-appliance test-arm64 test-windows check-wheels screenshots enclosure

run: $(VENV)/run-ready
	$(BIN)/meeseeks run $(ARGS)

test: $(VENV)/dev-ready
	$(PYTEST) -m 'not browser' $(ARGS)

test-browsers: $(VENV)/dev-ready
	$(PYTEST) -m browser $(ARGS)

test-fast: $(VENV)/dev-ready
	$(PYTEST) --fast $(ARGS)

lint: $(VENV)/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.ready
	npm run --silent lint

languages: $(VENV)/dev-ready
	$(BIN)/python -m scripts.catalogues $(ARGS)

bench: $(VENV)/dev-ready
	$(BIN)/python -m scripts.bench $(ARGS)

stress: $(VENV)/dev-ready
	$(BIN)/python -m scripts.stress $(ARGS)

test-pins: $(VENV)/dev-ready
	$(BIN)/python -m scripts.pins $(ARGS)

test-arm64: $(VENV)/dev-ready
	$(BIN)/python -m scripts.arm64 $(ARGS)

test-windows: $(VENV)/dev-ready
	$(BIN)/python -m scripts.windows $(ARGS)

check-wheels: $(VENV)/dev-ready
	$(BIN)/python -m scripts.wheels

test-appliance: $(VENV)/dev-ready
	$(BIN)/python -m scripts.appliance $(ARGS)

screenshots: $(VENV)/dev-ready
	$(BIN)/python -m scripts.screenshots
	$(BIN)/python -m scripts.fight_film
	$(BIN)/python -m scripts.phone_pictures
	$(BIN)/python -m scripts.hourglass_picture
	$(BIN)/python -m scripts.print_picture

enclosure: $(patsubst %,build/enclosure/%.stl,body face face-with-timer lid door)

build/enclosure/%.stl: hardware/enclosure.scad
	@command -v openscad >/dev/null || { echo "This needs OpenSCAD. On Debian: sudo apt install openscad"; exit 1; }
	@mkdir -p $(@D)
	openscad -q -o $@ -D 'part="$(*:-with-timer=)"' -D sand_timer=$(if $(filter %-with-timer,$*),true,false) $<

# On a Pi the venv must see apt's lgpio, which has no wheel for every Python.
$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or newer is needed. Try: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(if $(wildcard /proc/device-tree/model),--system-site-packages) $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/run-ready: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

$(VENV)/dev-ready: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@touch $@ $(VENV)/run-ready

node_modules/.ready: package.json
	npm install --no-audit --no-fund --silent
	@touch $@
