# The weights of the beam search's scores: see docs/big-boards.md.

WEIGHTS := src/solvers/beam/weights
FITTED  := single-any multi-any single-5 single-6 single-7 multi-5
# The searches that each score learns from.
SEARCHES_single-any := 6e4
SEARCHES_multi-any  := 4e4
SEARCHES_single-5   := 2e5
SEARCHES_single-6   := 2e5
SEARCHES_single-7   := 12e4
SEARCHES_multi-5    := 2e5
FIT_FLAGS ?= -O3 -ffast-math -march=native \
             $(if $(filter x86_64,$(shell uname -m)),-mprefer-vector-width=512)
FIT := $(BUILD)/tools/fit/fit

.PHONY: fit $(FITTED:%=fit-%)

$(BUILD)/src/solvers/beam/weights.o: $(FITTED:%=$(WEIGHTS)/%.bin)

fit: $(FITTED:%=fit-%) ## train all scores of the beam search anew

# The old weights stay until the new ones are whole.
$(FITTED:%=fit-%): fit-%: $(FIT)
	$(FIT) $(subst -, ,$*) $(SEARCHES_$*) $(BUILD)/$*.bin
	mv $(BUILD)/$*.bin $(WEIGHTS)/$*.bin

$(BUILD)/tools/%.o: COMPILE += $(FIT_FLAGS)

$(FIT): $(call objects_of,$(wildcard tools/fit/*.c)) $(INTERNAL)
	@$(LINK) $(FIT_FLAGS) -o $@ $^ $(LIBRARY_LIBS)
