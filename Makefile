PYTHON ?= python3
BIN := .venv/bin
NEED := PYTHON=$(PYTHON) sh config/system-packages.sh
# Tools that read the settings must leave the player's own data folder alone.
NO_DATA := MUSTER_SECRET_KEY=unused DATABASE_URL=sqlite://:memory:
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal
EVERYDAY := --ignore tests/hosting --ignore tests/webkit
SEED := $(shell date +%s)

.PHONY: run setup test test-fresh coverage test-postgres test-hosting test-webkit wheel lint format bench messages rulings

run: setup
	@$(BIN)/python manage.py serve $(if $(PORT),--port $(PORT)) $(if $(filter-out 0,$(LAN)),--lan)

setup: .venv/installed
	@$(NEED) pango || echo "Until Pango is installed, Muster offers a print-ready page in place of the PDF."

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Muster needs Python 3.11 or later. Name one with PYTHON=…")'
	@$(NEED) venv
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

test: setup
	@$(NEED) chromium
	$(PYTEST) $(EVERYDAY) $(ARGS)

test-fresh: setup
	@$(NEED) chromium
	TEST_SEED=$(SEED) $(PYTEST) $(EVERYDAY) -m seeded --hypothesis-seed=$(SEED) $(ARGS)

coverage:
	$(MAKE) test ARGS="--cov --cov-report=term-missing $(ARGS)"

test-postgres: setup
	@$(NEED) postgresql
	pg_virtualenv sh -c 'TEST_DATABASE_URL="postgres://$$PGUSER:$$PGPASSWORD@127.0.0.1:$$PGPORT/postgres" $(PYTEST) $(EVERYDAY) -m postgres $(ARGS)'

test-hosting: setup
	@$(NEED) postgresql caddy
	$(PYTEST) tests/hosting $(ARGS)

test-webkit: setup
	@$(NEED) webkit
	xvfb-run --auto-servernum $(BIN)/pytest -q tests/webkit $(ARGS)

wheel: setup
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

node_modules/.installed: package.json
	@$(NEED) npm
	npm install --silent --no-package-lock
	@touch $@

lint: setup node_modules/.installed
	@$(NEED) gettext
	npm run --silent lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --lint --quiet
	$(NO_DATA) $(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(NO_DATA) $(BIN)/python manage.py check
	$(NO_DATA) $(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/python -m tests.translations

format: setup node_modules/.installed
	-npm run --silent format
	$(BIN)/ruff format .
	-$(BIN)/djlint templates --reformat --quiet

bench: setup
	@$(NEED) postgresql chromium
	$(BIN)/python -m tests.benchmarks.run $(ARGS)

messages: setup
	@$(NEED) gettext
	$(BIN)/python -m tests.translations --update

rulings: setup
	$(NO_DATA) $(BIN)/python manage.py rulings > docs/rulings.md
