# Every target first sets up what it needs, in .venv.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo virtual test test-boot lint compat bench board

demo: $(VENV)/.table
	$(BIN)/schnapp-table demo

virtual: $(VENV)/.table
	$(BIN)/schnapp-table virtual

test: $(VENV)/.tools
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pytest -n auto --dist worksteal

# Not part of CI: it needs root, QEMU and several minutes. See docs/testing.md.
test-boot: $(VENV)/.table
	$(BIN)/python -m tests.boot $(PARTS)

lint: $(VENV)/.tools .venv/.stubs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	RP2_STUBS=.venv/rp2-stubs $(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/lint-imports

# Needs Node.js and npm: see docs/companion.md.
compat: .venv/.compat
	NODE_PATH=.venv/compat/node_modules node tests/companion/compat/check.js schnapp_table/companion/page

bench: $(VENV)/.tools
	$(BIN)/python -m tests.benchmarks

# Needs KiCad 9: see hardware/board/README.md.
board: $(VENV)/.table
	$(BIN)/python -m hardware.board.export

$(VENV)/.table: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	@touch $@

# The dependencies of mfrc522 need a Pi and a compiler, and we use none of them.
$(VENV)/.tools: $(VENV)/.table
	$(PIP) --editable '.[dev]'
	$(PIP) --no-deps mfrc522==0.0.7
	@touch $@

.venv/.compat: tests/companion/compat/packages.txt
	npm install --prefix .venv/compat --no-save --no-audit --no-fund --ignore-scripts $$(cat $<)
	@touch $@

# Kept apart, since they stand in for the standard library.
.venv/.stubs: $(VENV)/.table
	$(PIP) --upgrade --target .venv/rp2-stubs micropython-rp2-stubs
	@touch $@
