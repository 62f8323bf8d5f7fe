# Formatters and linters, over sources and tests alike. `make tidy-src/core/board.c` checks one file.

C_FILES     = $(shell find $(wildcard include src tests tools bindings) -name '*.[ch]')
SHELL_FILES = .ci/run deploy/job.sbatch $(shell find $(wildcard .ci deploy tests tools) -name '*.sh' \
                -not -path '*/node_modules/*')

PYTHON_HEADERS = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')

.PHONY: lint lint-quick lint-format lint-includes lint-tidy lint-python lint-shell format

lint: lint-quick lint-tidy ## run the linters

lint-quick: lint-format lint-includes lint-python lint-shell

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-includes:
	@$(PYTHON) -B tools/check_includes.py

lint-tidy: $(addprefix tidy-,$(filter %.c,$(C_FILES)))

$(addprefix tidy-,$(filter %.c,$(C_FILES))): tidy-%:
	@report=$$(clang-tidy --quiet $* -- $(LANGUAGE) -Itests -isystem $(PYTHON_HEADERS) $(WARNINGS) 2>&1) || \
	    { echo "$$report"; exit 1; }

lint-python: lint-python-package
	$(PYTHON) -m flake8 --max-line-length 100 tests tools bindings setup.py
	MYPYPATH=tests:$(TYPED) $(PYTHON) -m mypy --cache-dir $(BUILD)/mypy --strict --allow-untyped-calls \
	    --follow-imports silent tools tests/bench

lint-shell:
	shellcheck $(SHELL_FILES)

format: ## format the C files
	@clang-format -i $(C_FILES)
