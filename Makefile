PYTHON ?= python3
BIN := .venv/bin

.PHONY: play play-web test test-slow test-web test-install test-windows lint bench soak

play: .venv/installed
	$(BIN)/axefang local --dir game

play-web: .venv/installed
	$(BIN)/axefang serve --open --dir game

# Most of the suite waits on real processes, so more workers than cores pays.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q axefang
	$(BIN)/pytest -n 4 --dist worksteal -q -m 'not (slow or install or browser)'

test-slow: .venv/installed-dev
	$(BIN)/python -m compileall -q axefang
	$(BIN)/pytest -n 4 --dist worksteal -q -m 'slow and not install'

# NODE_PATH is for a Node.js that is not Debian's, and so does not look where eslint's parts are.
test-web: .venv/installed-dev
	NODE_PATH=/usr/share/nodejs eslint --no-eslintrc -c tests/web/eslint.json -f unix data/web
	tsc -p tests/web
	$(BIN)/pytest -n 2 -q -m browser tests/web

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
	$(BIN)/python -m tests.soak.year
	$(BIN)/python -m tests.soak.endurance

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
