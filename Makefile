PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo local-llm test lint clean

demo: .venv/.base
	mkdir -p out
	@# Status 1 means that some argument is not valid, and the example has such arguments on purpose.
	$(BIN)/arglogic verify examples/debate.jsonl || test $$? -eq 1
	$(BIN)/arglogic compare examples/debate.jsonl clean-air both-gains
	$(BIN)/arglogic embed examples/debate.jsonl --out out/vectors.csv
	$(BIN)/arglogic report examples/debate.jsonl --out out/report.html

# The text goes through the environment, so that the shell never reads it as code.
local-llm: export TEXT := $(value TEXT)
local-llm: .venv/.base
	scripts/with-local-llm $(BIN)/arglogic verify $(if $(value TEXT),--text "$$TEXT",examples/debate.jsonl) \
		--reader llm --model smollm3 || test $$? -eq 1

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

clean:
	rm -rf .venv out

.venv/.base: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.base
	$(BIN)/pip install --quiet --editable '.[dask,dev,nli]' 'torch==2.13.*'
	touch $@
