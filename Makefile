PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bench

play: .venv/installed
	$(BIN)/axefang local --dir game

# Most of the suite waits on real processes, so more workers than cores pays.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q axefang
	$(BIN)/pytest -n 4 -q

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench.replies

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
