# Each tests/unit/test_NAME.c is one Check program: `make unit-NAME` runs it alone.
# Black-box tests drive the real binary: `make test-blackbox ONLY='-k magic'`.

TEST_TABLES  ?= $(abspath build/test-tables)
UNIT_NAMES   := $(patsubst tests/unit/test_%.c,%,$(wildcard tests/unit/test_*.c))
TEST_SUPPORT := $(call objects_of,$(wildcard tests/support/*.c))
TEST_ENV      = TAQUIN_TEST_TABLES=$(TEST_TABLES) TAQUIN_BINARY=$(abspath $(BUILD)/taquin)
PYTEST        = $(TEST_ENV) $(PYTHON) -B -m pytest -q -p no:cacheprovider $(ONLY)

.PHONY: test test-unit test-blackbox test-sanitized test-tables

test: test-tables ## run the unit and black-box tests
	$(MAKE) test-unit
	$(MAKE) test-blackbox

test-tables: $(BUILD)/taquin
	$(BUILD)/taquin tables build --tables $(TEST_TABLES)

test-unit: $(UNIT_NAMES:%=unit-%)

unit-%: $(BUILD)/tests/unit/test_%
	@$(TEST_ENV) $<

test-blackbox: $(BUILD)/taquin
	$(PYTEST) tests/blackbox

test-sanitized: test-tables ## run them under AddressSanitizer and UBSan
	$(MAKE) BUILD=$(BUILD)/asan SANITIZE=address,undefined test

$(BUILD)/tests/%.o: LANGUAGE += -Itests

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(BUILD)/tests/unit/main.o \
                            $(TEST_SUPPORT) $(INTERNAL)
	@$(LINK) -o $@ $^ $(PROGRAM_LIBS) $$(pkg-config --libs check)
