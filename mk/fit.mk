# The networks' weights for the beam search: see docs/big-boards.md.

SIDES_FITTED := 7 6 5
# In millions.
FIT_SAMPLES_5 := 40
FIT_SAMPLES_6 := 50
FIT_SAMPLES_7 := 50
FIT_FLAGS ?= -O3 -ffast-math -march=native \
             $(if $(filter x86_64,$(shell uname -m)),-mprefer-vector-width=512)

.PHONY: fit

$(BUILD)/src/solvers/beam/nnue.o: $(SIDES_FITTED:%=src/solvers/beam/weights-%.bin)

fit: $(SIDES_FITTED:%=fit-%) ## fit the networks' weights anew, or go on with a fit that was stopped

fit-%: $(BUILD)/tools/fit/fit
	$< $* $(FIT_SAMPLES_$*) src/solvers/beam/weights-$*.bin $(BUILD)/fit-$*.checkpoint
	rm $(BUILD)/fit-$*.checkpoint

$(BUILD)/tools/%.o: COMPILE += $(FIT_FLAGS)

$(BUILD)/tools/fit/fit: $(call objects_of,$(wildcard tools/fit/*.c) src/core/board.c \
                          src/solvers/scramble/random_board.c)
	@$(LINK) $(FIT_FLAGS) -o $@ $^ -lm
