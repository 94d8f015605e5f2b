PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SENTENCE := 매출.csv에서 금액이 100만원 이상인 행만 골라서 금액 높은 순으로 정렬한 다음 top.json으로 저장해줘

.PHONY: lexicon demo test check style types bench fuzz spark

# The demo has a sandbox of its own, emptied first, so that it never has to overwrite a file.
demo: $(VENV)/installed
	@rm -rf build/demo
	$(BIN)/hangyeol parse --format text "$(SENTENCE)"
	@echo
	$(BIN)/hangyeol run --format text --root docs/examples --sandbox build/demo "$(SENTENCE)"
	@echo
	cat build/demo/top.json

test: $(VENV)/installed-dev
	$(BIN)/pytest -q

# make bench ONLY=parse RUNS=3 SIZE=20000; see docs/measurements.md.
bench: $(VENV)/installed-dev
	@PYTHONPATH=tests $(BIN)/python -m bench ONLY="$(ONLY)" RUNS="$(RUNS)" SIZE="$(SIZE)"

# make fuzz ONLY=argv,parse SECONDS=600; a target is a module in tests/fuzz/targets.
fuzz: $(VENV)/installed-dev
	@PYTHONPATH=tests $(BIN)/python -m fuzz ONLY="$(ONLY)" SECONDS="$(SECONDS)"

# The tasks of tests/sql on local PySpark, which is large and so has its own venv. It needs Java 17.
spark: build/spark/installed
	@command -v java >/dev/null || test -n "$$JAVA_HOME" || { echo "Spark needs Java 17 or later: install it, as with micromamba create -p DIR -c conda-forge openjdk=17, and set JAVA_HOME"; exit 1; }
	@PYTHONPATH=tests build/spark/bin/python -m sql.spark

build/spark/installed: pyproject.toml
	$(PYTHON) -m venv build/spark
	build/spark/bin/python -m pip install --quiet --disable-pip-version-check --editable . 'pyspark>=4,<5'
	@touch $@

# The word table and the word model come from the installed Kiwi and tests/teaching. It takes a
# few minutes. A test fails if what is committed is stale.
MAKE_FILE = $(BIN)/python -X utf8 -c 'import hangyeol; from hangyeol.tools.korean.morphemes import make_table, teach; print($(2), end="")' > build/$(1) && mv build/$(1) lexicon/table/$(1)
lexicon: $(VENV)/installed
	@mkdir -p build
	$(call MAKE_FILE,words.json,make_table.words())
	$(call MAKE_FILE,affixes.json,make_table.affixes())
	$(call MAKE_FILE,model.json,teach.render(teach.lines("tests/teaching")))

check: style types

style: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy cannot follow hangyeol.py's __path__, so it reads links laid out as an install is.
# Its cache goes on calling a module missing after that module has been written.
types: $(VENV)/installed-dev
	@mkdir -p build/view/hangyeol
	@ln -sfn ../../../hangyeol.py build/view/hangyeol/__init__.py
	@ln -sfn ../../../tools build/view/hangyeol/tools
	$(BIN)/mypy --no-incremental -p hangyeol

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "hangyeol needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/installed
