# The Python that .python-version names, or else a later one. The search runs outside this folder,
# where pyenv would refuse to start any Python if it lacks that one.
WANTED := $(shell cat .python-version)
IF_NEW_ENOUGH := import sys; assert sys.version_info >= (3, 14); print(sys.executable)
ifndef PYTHON
PYTHON := $(shell cd /; for name in python$(WANTED) python3 python3.15; do \
	$$name -c '$(IF_NEW_ENOUGH)' 2>/dev/null && break; done)
endif
ifeq ($(PYTHON),)
$(error Python 3.14 or later is needed, and none is on PATH)
endif

VENV ?= .venv
BIN := $(VENV)/bin
MADE_BY := $(VENV)/.made-by-$(lastword $(shell "$(PYTHON)" --version))
JS_TOOLS := .ci/js/node_modules/.installed
HAS_NODE := $(shell node -p 'parseInt(process.versions.node) >= 26 || ""' 2>/dev/null)
export OPENBLAS_NUM_THREADS ?= 1

.PHONY: run share test lint lint-js bench

run: $(VENV)/.app
	$(BIN)/python -m playground

share: $(VENV)/.app
	$(BIN)/python -m playground --share

test: $(VENV)/.dev $(if $(HAS_NODE),$(JS_TOOLS))
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(TESTS)

lint: $(VENV)/.dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-js: $(JS_TOOLS)
	npm run --silent --prefix .ci/js lint

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks

# An environment that another Python made has no file of this name, and so is made again.
$(MADE_BY):
	"$(PYTHON)" -m venv --clear $(VENV)
	touch $@

$(VENV)/.app: $(MADE_BY) requirements.txt
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

$(VENV)/.dev: $(VENV)/.app pyproject.toml
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

$(JS_TOOLS): .ci/js/package.json
	npm install --prefix .ci/js --no-package-lock --no-audit --no-fund
	touch $@
