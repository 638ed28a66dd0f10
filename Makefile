# Every target sets up what it needs: uv in .tools, then the locked dependencies in .venv.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --locked --all-extras --python $(PYTHON)
# The tests start hundreds of processes, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-hosting test-browser test-clients test-install test-releases test-newest bench check format openapi page-types reference

run: $(UV) ## Serve on 127.0.0.1:8000 with a SQLite file. Pass flags in ARGS.
	$(RUN) --no-dev touchline serve $(ARGS)

test: $(UV) ## Run the everyday tests. Pass pytest's flags in ARGS, here and in the targets below.
	$(RUN) pytest -n 3 --dist worksteal $(addprefix --ignore tests/,hosting web clients) $(ARGS)

test-hosting: $(UV) ## Crash, stall, restore and overload real servers and databases.
	$(RUN) pytest -n 3 --dist worksteal tests/hosting $(ARGS)

test-browser: $(UV) ## Use the page in Chromium.
	$(RUN) pytest -n 2 --dist worksteal tests/web $(ARGS)

test-clients: $(UV) ## Fuzz the API, and play with clients that are generated from its OpenAPI document.
	$(RUN) pytest -n 2 --dist worksteal tests/clients $(ARGS)

test-install: $(UV) ## Install the last commit from a wheel, from its git URL, as the image does and with its oldest dependencies.
	$(RUN) pytest -n 2 --dist loadfile -m install tests/install tests/hosting/test_image.py $(ARGS)

test-releases: $(UV) ## Hold the code to each earlier release, installed from git. Pass pytest's flags in ARGS.
	$(RUN) pytest -n 2 --dist loadfile -m releases tests/releases $(ARGS)

test-newest: $(UV) ## Run the domain's tests and serve matches on another Python: give its path in PYTHON.
	UV_PROJECT_ENVIRONMENT=.tools/newest $(UV) run --locked --no-dev --group pytest --extra postgres --python $(PYTHON) \
		pytest -n 2 --dist worksteal tests/domain tests/api/http/test_playing.py

bench: $(UV) ## Measure the service, on Linux, in about half an hour. Name parts of it in ARGS.
	$(RUN) python -m tests.benchmarks.service $(ARGS)

check: $(UV) ## Check style, types and the direction of imports.
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	PYTHONPATH=.typing $(RUN) lint-imports

format: $(UV) ## Mend what ruff can mend.
	$(RUN) ruff check --fix-only .
	$(RUN) ruff format .

openapi: $(UV) ## Write openapi/openapi.json again from the code.
	$(RUN) touchline openapi > openapi/openapi.json

page-types: ## Write the page's types again from openapi/openapi.json. It needs Node.js.
	npm ci --prefix tests/node --ignore-scripts --no-audit --no-fund
	node tests/node/page-types.js > api/web/types/openapi.d.ts

reference: $(UV) ## Write docs/reference.md again from the code.
	$(RUN) python -m tests.support.reference > docs/reference.md

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet "uv>=0.9"
