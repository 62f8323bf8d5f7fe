# The networks that guide the beam: see docs/big-boards.md.

WEIGHTS := $(foreach side,5 6 7,src/solvers/best/weights-$(side).bin)
# In millions.
FIT_SAMPLES_5 := 40
FIT_SAMPLES_6 := 40
FIT_SAMPLES_7 := 20
FIT_FLAGS ?= -O3 -ffast-math $(if $(filter x86_64,$(shell uname -m)),-mavx2 -mfma)

.PHONY: fit

$(BUILD)/src/solvers/best/network.o: $(WEIGHTS)
$(BUILD)/src/solvers/best/level.o: COMPILE += -O3

fit: fit-7 fit-6 fit-5 ## fit the networks' weights anew

fit-%: $(BUILD)/tools/fit/fit
	$< $* $(FIT_SAMPLES_$*) src/solvers/best/weights-$*.bin

$(BUILD)/tools/%.o: COMPILE += -Itests $(FIT_FLAGS)

$(BUILD)/tools/fit/fit: $(call objects_of,$(wildcard tools/fit/*.c) tests/support/boards.c src/core/board.c)
	@$(LINK) $(FIT_FLAGS) -o $@ $^ -lm
