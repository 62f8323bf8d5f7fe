# `make` builds build/taquin; `make help` lists the other targets.

BUILD    ?= build
SANITIZE ?=
# Under a sanitizer, -O2 takes minutes over the vector kernels, and a report needs only line numbers.
CFLAGS   ?= $(if $(SANITIZE),-O1 -g1,-O2 -g)
PYTHON   ?= /usr/bin/python3
JOBS     ?= $(shell nproc)
MAKEFLAGS += --no-print-directory $(if $(filter 0,$(MAKELEVEL)),-j$(JOBS))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
LANGUAGE := -std=c11 -D_GNU_SOURCE -Iinclude -Isrc
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all \
                     -fno-omit-frame-pointer)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(if $(CI),-Werror) -pthread -fPIC -fvisibility=hidden \
          $(SANITIZER_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK    = $(CC) -pthread $(SANITIZER_FLAGS) $(CFLAGS) $(LDFLAGS)

LIBRARY_LIBS := -lxxhash -lutf8proc -lm
PROGRAM_LIBS := -lmicrohttpd -lcjson $(LIBRARY_LIBS)

sources_in = $(sort $(wildcard $(foreach folder,$(1),$(folder)/*.c $(folder)/*/*.c)))
objects_of = $(patsubst %.c,$(BUILD)/%.o,$(1))
LIBRARY_OBJECTS := $(call objects_of,$(call sources_in,src/core src/runtime src/text src/tables \
                     src/solvers))
PROGRAM_OBJECTS := $(call objects_of,$(call sources_in,src/division src/app src/api src/job \
                     src/http src/cli)) \
                   $(BUILD)/assets.o
# Everything but main, internal symbols included, for the binary, tests and benchmarks.
INTERNAL := $(BUILD)/libinternal.a

# The checks of the page and the generator of its types, from npm.
WEB_TOOLS := .ci/web/node_modules/.bin

# `make deps run` must install before it compiles, however many jobs run.
AFTER_DEPS := $(filter deps-build deps deps-python deps-js deps-ci,$(MAKECMDGOALS))

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all run clean help

all: $(BUILD)/taquin ## build the binary

$(BUILD)/taquin: $(BUILD)/src/main.o $(INTERNAL)
	$(LINK) -o $@ $^ $(PROGRAM_LIBS)

$(INTERNAL): $(LIBRARY_OBJECTS) $(PROGRAM_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

run: $(BUILD)/taquin ## serve on 127.0.0.1:8080
	$(BUILD)/taquin serve

clean: ## remove what was built
	rm -rf $(BUILD)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile mk/*.mk | expand -t 18

include $(sort $(wildcard mk/*.mk))
-include $(shell find $(addprefix $(BUILD)/,src counted tests tools wasm/src wasm/bindings) -name '*.d' 2>/dev/null)
