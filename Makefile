PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo local-llm test system-packages lint clean

demo: .venv/.base
	mkdir -p out
	@# Status 1 means that some argument is not valid, and the example has such arguments on purpose.
	$(BIN)/arglogic verify examples/debate.jsonl || test $$? -eq 1
	$(BIN)/arglogic compare examples/debate.jsonl clean-air both-gains
	$(BIN)/arglogic embed examples/debate.jsonl --out out/vectors.csv
	$(BIN)/arglogic report examples/debate.jsonl --out out/report.html
	$(BIN)/arglogic policy examples/returns.md --out out/review.html
	$(BIN)/arglogic ask examples/returns.csv --policy examples/returns.md --check
	$(BIN)/arglogic ask examples/orders.jsonl --policy examples/order.arg --check
	$(BIN)/arglogic ask examples/pet-lodge.jsonl --policy examples/pet-lodge.arg --check
	$(BIN)/arglogic verify examples/refund.arg || test $$? -eq 1

# The text goes through the environment, so that the shell never reads it as code.
local-llm: export TEXT := $(value TEXT)
local-llm: .venv/.base
	scripts/with-local-llm $(BIN)/arglogic verify --text "$${TEXT:-All cats purr. Tom is a cat. So Tom purrs.}" \
		--reader llm --model smollm3 || test $$? -eq 1

test: .venv/.dev system-packages
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# The tests open the pages in Chromium and Firefox, and adapt arguments with WordNet.
system-packages:
	@command -v "$${ARGLOGIC_CHROMIUM:-chromium}" >/dev/null && command -v "$${ARGLOGIC_FIREFOX:-firefox-esr}" >/dev/null \
		&& [ -d "$${WNSEARCHDIR:-/usr/share/wordnet}" ] || { \
		command -v apt-get >/dev/null || { \
			echo "Install Chromium, Firefox and WordNet, and set ARGLOGIC_CHROMIUM, ARGLOGIC_FIREFOX and WNSEARCHDIR." >&2; exit 2; }; \
		as_root=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$as_root apt-get update -qq && $$as_root apt-get install -y -qq chromium firefox-esr wordnet-base >/dev/null; }

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

clean:
	rm -rf .venv out

.venv/.base: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[serve]'
	touch $@

.venv/.dev: .venv/.base
	$(BIN)/pip install --quiet --editable '.[dask,dev,nli,serve]' 'torch==2.13.*'
	touch $@
