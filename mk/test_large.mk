# Checks that need the optional table 5x5. It gets a folder of its own, beside links to the default
# tables, since the other tests count on its absence.

LARGE_TABLES := $(TEST_TABLES)-5x5
LARGE_ENV    := TAQUIN_TEST_TABLES=$(LARGE_TABLES)
ARM          := $(BUILD)/aarch64

.PHONY: large-tables test-5x5 test-arm

large-tables: test-tables
	@cmp -s $(TEST_TABLES)/builder $(LARGE_TABLES)/builder || rm -rf $(LARGE_TABLES)
	@mkdir -p $(LARGE_TABLES)
	@ln -f $(TEST_TABLES)/*.table $(LARGE_TABLES)
	@cp $(TEST_TABLES)/builder $(LARGE_TABLES)
	$(BUILD)/taquin tables build 5x5 --tables $(LARGE_TABLES)

test-5x5: large-tables $(BUILD)/tests/large/test_5x5 ## prove published boards with the table 5x5
	@$(LARGE_ENV) $(BUILD)/tests/large/test_5x5

$(BUILD)/tests/large/test_%: $(BUILD)/tests/large/test_%.o $(BUILD)/tests/unit/main.o \
                             $(TEST_SUPPORT) $(INTERNAL)
	@$(LINK) -o $@ $^ $(PROGRAM_LIBS) $$(pkg-config --libs check)

# The Cortex-A72 has NEON, and none of its later extensions. The native headers serve for xxHash,
# which is compiled in, and for utf8proc, which only the message of an error would call.
test-arm: large-tables $(BUILD)/tests/cross/signature ## compare NEON under QEMU with this machine
	@$(MAKE) -s BUILD=$(ARM) CC=aarch64-linux-gnu-gcc LIBRARY_LIBS=-lm \
	    LDFLAGS='-static -Wl,--defsym=utf8proc_iterate=abort' \
	    CPPFLAGS='-DXXH_INLINE_ALL -idirafter /usr/include -ffunction-sections' \
	    $(ARM)/tests/cross/signature
	$(LARGE_ENV) TAQUIN_CPU=portable $(BUILD)/tests/cross/signature portable >$(ARM)/expected.txt
	$(LARGE_ENV) qemu-aarch64 -cpu cortex-a72 $(ARM)/tests/cross/signature simd128 >$(ARM)/found.txt
	diff $(ARM)/expected.txt $(ARM)/found.txt

$(BUILD)/tests/cross/signature: $(call objects_of,tests/cross/signature.c tests/support/boards.c \
                                  $(call sources_in,src/core src/runtime src/tables src/solvers))
	@$(LINK) -Wl,--gc-sections -o $@ $^ $(LIBRARY_LIBS)
