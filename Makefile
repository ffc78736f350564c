PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal
GENERATED := -P -I docs docs/commands.md docs/queries.md docs/schema.md
TORCH := 2.13.0
SHARED := $(or $(CORPUSDB_SHARED),../shared)

.PHONY: demo test test-slow test-lowest lint docs bench fuzz coefficients summarizer

demo: .venv/.base
	@$(BIN)/corpusdb demo --db demo.db

test: .venv/.test
	$(PYTEST) -m "not slow"

test-slow: .venv/.parser
	$(PYTEST) -m slow

test-lowest: export CORPUSDB_SPACY_MODEL = $(wildcard $(CURDIR)/.venv/lib/*/site-packages/en_core_web_sm/en_*)
test-lowest: .venv/.parser
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --torch-backend cpu --resolution lowest-direct \
		--editable '.[all,test]'
	$(subst $(BIN),.venv/lowest/bin,$(PYTEST)) -m "not slow"
	.venv/lowest/bin/corpusdb demo --db .venv/lowest/demo.db
	.venv/lowest/bin/corpusdb autolabel --judge entailment --db .venv/lowest/demo.db

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/cog --check $(GENERATED)
	npm run --silent lint

docs: .venv/.dev
	$(BIN)/cog -r $(GENERATED)

bench: .venv/.parser
	$(BIN)/python -m benchmarks.accuracy
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.data_set
	$(BIN)/python -m benchmarks.classifier
	$(BIN)/python -m benchmarks.report_page
	$(BIN)/python -m benchmarks.saving
	$(BIN)/python -m benchmarks.rouge
	$(BIN)/python -m benchmarks.peak
	$(BIN)/python -m benchmarks.judges
	$(BIN)/python -m benchmarks.few_precedents
	$(BIN)/python -m benchmarks.agreement
	$(BIN)/python -m benchmarks.units
	$(BIN)/python -m benchmarks.links
	$(BIN)/python -m benchmarks.tracing
	$(BIN)/python -m benchmarks.evaluating
	$(BIN)/python -m benchmarks.summarizers
	$(BIN)/python -m benchmarks.bundled
	$(BIN)/python -m benchmarks.extractor
	$(BIN)/python -m benchmarks.correlations
	$(BIN)/python -m benchmarks.system_level

fuzz: .venv/.dev
	$(BIN)/python -m pip install --quiet atheris
	$(BIN)/python -m tests.fuzz pump
	$(BIN)/python -m tests.fuzz -max_total_time=600

coefficients: .venv/.dev
	folder=$$(mktemp -d) && trap 'rm -r "$$folder"' EXIT && \
	$(BIN)/corpusdb build "$(SHARED)/data/duc2006" "$(SHARED)/data/realsumm" \
		"$(SHARED)/open/pyrxsum" --db "$$folder/all.db" && \
	$(BIN)/corpusdb fit --judge entailment --hold-out realsumm --hold-out pyrxsum --jobs 2 \
		--to corpusdb/judges/regression/coefficients.json --force --db "$$folder/all.db"
	$(BIN)/python -m benchmarks.link_weights

summarizer: .venv/.dev
	$(BIN)/python -m benchmarks.summarizer_weights

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"corpusdb needs Python 3.11 or later; name one with make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.test: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	@touch $@ .venv/.base

# PyTorch's CPU build comes first, since the usual one brings gigabytes of CUDA.
.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python -m pip install --quiet 'torch==$(TORCH)+cpu' 2>/dev/null || \
		$(BIN)/uv pip install --quiet --python $(BIN)/python --torch-backend cpu 'torch==$(TORCH)'
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.base .venv/.test

# spaCy's model is not a package that pip can find by name.
.venv/.parser: .venv/.dev
	@if ! $(BIN)/python -m pip show --quiet en_core_web_sm 2>/dev/null; then \
		if command -v micromamba >/dev/null; then \
			rm -rf .venv/conda && \
			micromamba create -q -y -p "$(CURDIR)/.venv/conda" --no-deps -c conda-forge \
				spacy-model-en_core_web_sm && \
			find .venv/conda -name 'en_core_web_sm*' -prune -exec cp -R {} .venv/lib/*/site-packages ';'; \
		else \
			$(BIN)/python -m spacy download en_core_web_sm; \
		fi; \
	fi
	@touch $@
