# Needs only Python 3.11+: without uv on PATH, a private copy is installed in .uv/.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
RUN := $(UV) run --locked
# One more worker than two cores, since tests with a browser or a server often only wait.
PYTEST := $(RUN) pytest -n 3 --dist worksteal
TEMPLATES = $(shell find templates -name '*.html')

.PHONY: run bench lint messages translated
.PHONY: test test-servers test-browser test-other-browsers test-soak
.PHONY: test-javascript test-postgres test-package test-windows

run: | $(UV)
	$(RUN) --no-dev konchinka serve --open $(ARGS)

# These five share out the suite between them, and leave nothing out.
test: test-javascript | $(UV)
	$(PYTEST) -m "essential or not (servers or browser or other_browsers or soak)" $(ARGS)

test-servers: | $(UV)
	$(PYTEST) -m "servers and not (essential or browser or other_browsers or soak)" $(ARGS)

test-browser: | $(UV)
	$(PYTEST) -m "browser and not (essential or soak)" $(ARGS)

test-other-browsers: | $(UV)
	xvfb-run --auto-servernum --server-args="-screen 0 1280x1024x24 -noreset" \
		$(RUN) pytest -m other_browsers tests/other_browsers $(ARGS)

test-soak: | $(UV)
	$(PYTEST) -m "soak and not essential" $(ARGS)

test-javascript: node_modules
	node --test tests/javascript/*.test.js

# What touches the database, again on the PostgreSQL that DATABASE_URL names.
test-postgres: | $(UV)
	$(PYTEST) -m "django_db or postgres"

test-package: | $(UV)
	UV=$(UV) $(PYTEST) tests/package/*.py

# Under wine. In one process, as they share a machine that takes a minute to set up.
test-windows: | $(UV)
	UV=$(UV) $(RUN) pytest tests/windows/test_*.py $(ARGS)

bench: | $(UV)
	$(RUN) --group bench python -m tests.benchmarks $(ARGS)

lint: node_modules translated | $(UV)
	$(RUN) konchinka makemigrations --check --dry-run
	$(RUN) --group lint ruff check
	$(RUN) --group lint ruff format --check
	$(RUN) --group lint mypy
	$(RUN) --group lint lint-imports
	$(RUN) konchinka spectacular --fail-on-warn --file node_modules/api.yaml
	npx openapi-typescript node_modules/api.yaml --output node_modules/api.d.ts
	$(RUN) --group lint djade --check $(TEMPLATES)
	! LC_ALL=C.UTF-8 grep --line-number --extended-regexp '.{121}' $(TEMPLATES)
	npx eslint --max-warnings 0
	npx prettier --check "{konchinka_site,templates,tests}/**/*.{js,ts,css}"
	npx tsc
	npx tsc --project templates/site
	node --test tests/oldest_browsers/check.test.js
	node tests/oldest_browsers/check.js . templates/site

messages: | $(UV)
	$(RUN) django-admin makemessages $(MESSAGES) --domain django --extension html,py,txt
	$(RUN) django-admin makemessages $(MESSAGES) --domain djangojs

# Brings the catalogues up to date, then fails on any string that still lacks its Russian.
translated: messages
	@for po in konchinka_site/locale/ru/LC_MESSAGES/*.po; do \
		msgfmt --check-format --output-file /dev/null $$po || exit 1; \
		! { msgattrib --untranslated $$po; msgattrib --only-fuzzy $$po; } | grep -A1 '^msgid' || exit 1; \
	done

messages: export DJANGO_SETTINGS_MODULE = konchinka_site.settings
MESSAGES := --locale ru --no-location --no-obsolete --no-wrap --ignore node_modules --ignore tests

node_modules: package-lock.json
	npm ci
	touch $@

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet uv
