# Each target makes or updates .venv by itself, and needs only Python 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint edition clean

demo: .venv/has-base
	$(BIN)/zasady run lesne --players 2 --bots greedy --seed 1
	$(BIN)/zasady run pingwiny --players 2 --bots greedy --seed 1

test: .venv/has-dev
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

edition: .venv/has-base
	$(BIN)/python -c "from zasady.files import editions; editions.keep()"

clean:
	rm -rf .venv build dist

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/has-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[all,dev]"
	touch $@
