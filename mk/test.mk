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

# A table's header says what it holds, not which code filled it. So the tables are kept only
# while the sources of src/tables are those that built them.
BUILDER_HASH = $(firstword $(shell cat $(sort $(wildcard src/tables/*)) | sha256sum))

test-tables: $(BUILD)/taquin
	@mkdir -p $(TEST_TABLES)
	@cd $(TEST_TABLES) && if ! grep -qsx $(BUILDER_HASH) builder; then \
	    rm -f *.table && \
	    echo $(BUILDER_HASH) >builder; fi
	$(BUILD)/taquin tables build --tables $(TEST_TABLES)

test-unit: $(UNIT_NAMES:%=unit-%)

unit-%: $(BUILD)/tests/unit/test_%
	@$(TEST_ENV) $<

test-blackbox: $(BUILD)/taquin
	$(PYTEST) tests/blackbox

test-sanitized: test-tables ## run them under AddressSanitizer and UBSan
	$(MAKE) BUILD=$(BUILD)/asan SANITIZE=address,undefined test

test-compat: test-tables $(BUILD)/tests/compat/client ## run the documented functions on the shared library
	@LD_LIBRARY_PATH=$(BUILD)/tests/compat $(TEST_ENV) $(BUILD)/tests/compat/client

tools: $(BUILD)/tools/fit/fit $(BENCHMARKS) ## try the fitting program, and link the benchmarks
	TAQUIN_FIT=$< $(PYTEST) tests/tools

# The program must call every function that docs/library.md names.
$(BUILD)/tests/compat/client: $(BUILD)/tests/compat/client.o $(BUILD)/tests/unit/main.o $(SHARED)
	@! grep '^|' docs/library.md | grep -o 'taquin_[a-z_]*' | grep -vxF "$$(nm -u $< | tr -d ' U')"
	@ln -sf $(abspath $(SHARED)) $(@D)/$(SONAME)
	@$(LINK) -o $@ $^ $$(pkg-config --libs check)

# This test counts the reader's work: its basic blocks, and the bytes that it has libc scan.
COUNTED_OBJECTS := $(patsubst %.c,$(BUILD)/counted/%.o,$(call sources_in,src/text))
COUNTED_CALLS   := memchr memmem memmove strchr strcspn strlen strpbrk strspn strstr

$(BUILD)/counted/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) -O1 -fno-builtin -fsanitize-coverage=trace-pc -MMD -MP -c -o $@ $<

$(BUILD)/tests/unit/test_linear_work: $(BUILD)/tests/unit/test_linear_work.o \
                                      $(BUILD)/tests/unit/main.o $(COUNTED_OBJECTS) $(INTERNAL)
	@$(LINK) $(COUNTED_CALLS:%=-Wl,--wrap=%) -o $@ $^ $(LIBRARY_LIBS) $$(pkg-config --libs check)

$(BUILD)/tests/%.o: LANGUAGE += -Itests

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(BUILD)/tests/unit/main.o \
                            $(TEST_SUPPORT) $(INTERNAL)
	@$(LINK) -o $@ $^ $(PROGRAM_LIBS) $$(pkg-config --libs check)
