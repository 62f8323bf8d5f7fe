# libFuzzer programs, one for each tests/fuzz/fuzz_NAME.c. What they find stays in build/fuzz.

FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_FLAGS ?= -max_total_time=300

.PHONY: fuzz test-fuzz

fuzz: ## fuzz each reader for five minutes
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang SANITIZE=fuzzer-no-link,address,undefined \
	    $(FUZZ_NAMES:%=fuzz-%)

# Instrumented, the vector kernels take clang longer to optimise than all other sources together.
ifneq ($(findstring fuzzer,$(SANITIZE)),)
$(BUILD)/src/solvers/kernel/kernel_%.o $(BUILD)/src/solvers/beam/walker_%.o: CFLAGS += -O0
endif

test-fuzz: ## a short run from a fixed seed
	rm -rf $(BUILD)/fuzz/corpus
	$(MAKE) fuzz FUZZ_FLAGS='-seed=1 -runs=40000 -max_total_time=27'

fuzz-%: $(BUILD)/tests/fuzz/fuzz_%
	@mkdir -p $(BUILD)/corpus/$*
	@count=0; while IFS= read -r seed; do \
	    count=$$((count + 1)); printf '%b' "$$seed" >$(BUILD)/corpus/$*/seed-$$count; \
	done <tests/fuzz/$*.seeds
	@$< $(FUZZ_FLAGS) -timeout=20 -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$* \
	    2>$(BUILD)/$*.log || { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "fuzz $*: $$(tail -n 1 $(BUILD)/$*.log)"

$(BUILD)/tests/fuzz/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(INTERNAL)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(PROGRAM_LIBS)
