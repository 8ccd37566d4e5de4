PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-install test-windows lint bench soak

play: .venv/installed
	$(BIN)/axefang local --dir game

# Most of the suite waits on real processes, so more workers than cores pays.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q axefang
	$(BIN)/pytest -n 4 --dist worksteal -q -m 'not install'

test-install: .venv/installed-dev
	$(BIN)/pytest -q -m install tests/hosts

test-windows: .venv/installed-dev
	.ci/wine

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench.speed

soak: .venv/installed-dev
	$(BIN)/python -m tests.soak.kills
	$(BIN)/python -m tests.soak.shell
	$(BIN)/python -m tests.soak.endurance

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
