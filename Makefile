PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
BIN = $(VENV)/bin

.PHONY: demo test lint bench

demo: $(VENV)/.runtime
	CROWDGAME_HOME="$${CROWDGAME_HOME:-.demo}" exec $(BIN)/crowdgame demo --port $(PORT)

test: $(VENV)/.development
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -rs $(PYTEST_ARGS)

lint: $(VENV)/.development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	CROWDGAME_HOME=$(VENV)/home $(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.development
	$(BIN)/python -m benchmarks.play_loop $(BENCH_ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "crowdgame needs Python 3.11 or later.")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: requirements.txt pyproject.toml | $(BIN)/python
	@echo 'Installing into $(VENV). The first time takes a minute or two.'
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.development: requirements-dev.txt $(VENV)/.runtime
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --requirement requirements-dev.txt
	touch $@
