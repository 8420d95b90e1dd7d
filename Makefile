PYTHON ?= python3
VENV := .venv
READY := $(VENV)/.installed

.PHONY: demo test lint install

demo: $(READY)
	@$(VENV)/bin/greffier demo

test: $(READY)
	$(VENV)/bin/pytest -n auto

lint: $(READY)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

install: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@
