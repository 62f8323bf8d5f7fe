# Each tests/unit/test_NAME.c is one Check program: `make unit-NAME` runs it alone.
# Black-box tests drive the real binary: `make test-blackbox ONLY='-k magic'`.

TEST_TABLES  ?= $(abspath build/test-tables)
UNIT_NAMES   := $(patsubst tests/unit/test_%.c,%,$(wildcard tests/unit/test_*.c))
TEST_SUPPORT := $(call objects_of,$(wildcard tests/support/*.c))
BENCHMARKS   := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/bench_*.c))
TEST_ENV      = TAQUIN_TEST_TABLES=$(TEST_TABLES) TAQUIN_BINARY=$(abspath $(BUILD)/taquin)
PYTEST        = $(TEST_ENV) $(PYTHON) -B -m pytest -q -p no:cacheprovider $(ONLY)

.PHONY: test test-unit test-blackbox test-sanitized test-tables test-compat tools

test: test-tables ## run the unit and black-box tests
	$(MAKE) test-unit
	$(MAKE) test-blackbox

# A table's header says what it holds, not which code filled it. So the default tables are kept only
# while the sources of src/tables are those that built them.
BUILDER_HASH = $(firstword $(shell cat $(sort $(wildcard src/tables/*)) | sha256sum))

test-tables: $(BUILD)/taquin
	@mkdir -p $(TEST_TABLES)
	@cd $(TEST_TABLES) && if ! grep -qsx $(BUILDER_HASH) builder; then \
	    rm -f magic-board.*.table small.*.table 4x4.*.table 4x4-multi-small.*.table && \
	    echo $(BUILDER_HASH) >builder; fi
	$(BUILD)/taquin tables build --tables $(TEST_TABLES)

test-unit: $(UNIT_NAMES:%=unit-%)

unit-%: $(BUILD)/tests/unit/test_%
	@$(TEST_ENV) $<

test-blackbox: $(BUILD)/taquin
	$(PYTEST) tests/blackbox

test-sanitized: test-tables ## run them under AddressSanitizer and UBSan
	$(MAKE) BUILD=$(BUILD)/asan SANITIZE=address,undefined test

test-compat: test-tables $(BUILD)/tests/compat/client ## run a 1.0.0 program on the shared library
	@LD_LIBRARY_PATH=$(BUILD)/tests/compat $(TEST_ENV) $(BUILD)/tests/compat/client

tools: $(BUILD)/tools/fit/fit $(BENCHMARKS) ## try the fitting program, and link the benchmarks
	TAQUIN_FIT=$< $(PYTEST) tests/tools

# It links only if the library still exports every function of the old header, and runs only if the
# soname is still the same.
$(BUILD)/tests/compat/client: $(BUILD)/tests/compat/client.o $(BUILD)/tests/unit/main.o $(SHARED)
	@! grep -o 'taquin_[a-z_]*(' tests/compat/taquin.h | tr -d '(' | \
	    grep -vxF "$$(nm -D --defined-only $(SHARED) | cut -d' ' -f3)"
	@ln -sf $(abspath $(SHARED)) $(@D)/libtaquin.so.1
	@$(LINK) -o $@ $^ $$(pkg-config --libs check)

$(BUILD)/tests/%.o: LANGUAGE += -Itests

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(BUILD)/tests/unit/main.o \
                            $(TEST_SUPPORT) $(INTERNAL)
	@$(LINK) -o $@ $^ $(PROGRAM_LIBS) $$(pkg-config --libs check)
