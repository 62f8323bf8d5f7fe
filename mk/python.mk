# The Python package; docs/python.md explains it. Its users need only pip.

WHEELS := $(BUILD)/wheels
VENV   := $(BUILD)/venv
TYPED  := $(BUILD)/typed

.PHONY: wheel test-python bench-python lint-python-package

# The wheel is built from the source distribution, and so shows that that is complete.
$(WHEELS)/built: $(call sources_in,src/* bindings/python) $(wildcard src/*/*.h src/*/*/*.h \
                   bindings/python/*.py bindings/python/*/*.[hp]*) include/taquin.h openapi.yaml \
                 setup.py pyproject.toml MANIFEST.in | $(AFTER_DEPS)
	@rm -rf $(WHEELS) bindings/python/*.egg-info && mkdir -p $(WHEELS)
	$(PYTHON) -m build --no-isolation --outdir $(WHEELS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

wheel: $(WHEELS)/built ## build the Python package's wheel; it needs `make deps-python`
	@ls $(WHEELS)/*.whl

$(VENV)/installed: $(WHEELS)/built
	$(PYTHON) -m venv --clear --system-site-packages --without-pip $(VENV)
	$(VENV)/bin/python -m pip install --quiet --no-index $(WHEELS)/*.whl
	@touch $@

test-python: test-tables $(VENV)/installed ## install the Python package, and use it
	TAQUIN_WHEELS=$(abspath $(WHEELS)) TAQUIN_TABLES=$(TEST_TABLES) $(TEST_ENV) \
	    $(VENV)/bin/python -B -m pytest -q -p no:cacheprovider $(ONLY) tests/python

bench-python: test-tables $(VENV)/installed $(BENCH)/bench_many ## time it beside the C library
	@$(BENCH_ENV) $(VENV)/bin/python -B tests/bench/python_package.py $(BENCH)/bench_many

lint-python-package:
	@rm -rf $(TYPED) && mkdir -p $(TYPED) && cp -r bindings/python/taquin $(TYPED)
	$(PYTHON) -B bindings/python/generate.py openapi.yaml $(TYPED)/taquin
	$(PYTHON) -m mypy --cache-dir $(BUILD)/mypy-package --strict $(TYPED)/taquin \
	    bindings/python/generate.py
	$(PYTHON) -m mypy --cache-dir $(BUILD)/mypy-package --strict --allow-untyped-calls setup.py
