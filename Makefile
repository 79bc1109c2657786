PYTHON ?= python3
BIN := .venv/bin
DEMO := --db build/demo.duckdb

.PHONY: demo test lint

demo: .venv/installed
	$(BIN)/lexdb ingest $(DEMO) wordnet
	$(BIN)/lexdb tag $(DEMO) --format table --text "He sat on the bank of the river."
	$(BIN)/lexdb tag $(DEMO) --format table --text "The bank raised its interest rates."

test: .venv/installed-dev
	$(BIN)/pytest -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
