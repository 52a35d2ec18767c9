PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test check virtual bench pictures

play: .venv/play
	$(BIN)/cabinet --window

test: .venv/dev
	$(BIN)/pytest

check: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

virtual: .venv/dev
	$(BIN)/pytest -m virtual

bench: .venv/play
	$(BIN)/cabinet bench

pictures: .venv/dev
	$(BIN)/python -m docs.pictures.draw

# These two files only mark that an install has been done.
.venv/play .venv/dev: .venv/%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.$(if $(filter dev,$*),[dev])'
	$(BIN)/python -m compileall -q cabinet drivers
	touch $@
