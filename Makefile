PYTHON ?= python3
BIN := .venv/bin
# An installed program runs from cached bytecode. Without it, each one that a test or a benchmark starts is far slower.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test bench docs

demo: .venv/installed
	$(BIN)/session-tui demo

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=. $(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --dist worksteal -rfEs

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

docs: .venv/installed-dev
	$(BIN)/python docs/generate.py
	$(BIN)/python docs/screenshots.py
	$(BIN)/python docs/animation.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'session-tui needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12' >&2; exit 1; }
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[dev]'
	touch $@ .venv/installed
