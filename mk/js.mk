# The JavaScript package and the static site; docs/javascript.md explains them.

EMCC            ?= emcc
EMSCRIPTEN_ROOT ?= /usr/share/emscripten
# WebAssembly cannot link the system's libraries, so these two are compiled from their sources.
CJSON_SOURCE    ?= $(BUILD)/wasm/sources/cjson
UTF8PROC_SOURCE ?= $(BUILD)/wasm/sources/utf8proc
XXHASH_HEADER   ?= /usr/include/xxhash.h

WASM    := $(BUILD)/wasm
PACKAGE := $(BUILD)/npm
TARBALL := $(BUILD)/taquin-$(VERSION).tgz
SITE    := $(BUILD)/site

WASM_SOURCES := $(filter-out src/api/array%,$(call sources_in,src/core src/runtime src/text \
                  src/tables src/solvers src/api)) $(addprefix src/app/,csv.c escape.c writer.c) \
                bindings/js/entry.c
WASM_OBJECTS := $(WASM_SOURCES:%.c=$(WASM)/%.o) $(WASM)/cJSON.o $(WASM)/utf8proc.o
WASM_HEADERS := $(addprefix $(WASM)/include/,cjson/cJSON.h utf8proc.h xxhash.h)
WASM_FLAGS   := -O2 -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
# Debian's emcc finds its own modules only through this path, unless Node is Debian's too.
RUN_EMCC      = NODE_PATH=/usr/share/nodejs $(EMCC) $(WASM_FLAGS)

# The loader is built for the web alone. In Node, it is handed the module's bytes.
WASM_SETTINGS := MODULARIZE EXPORT_ES6 ENVIRONMENT=web FILESYSTEM=0 DYNAMIC_EXECUTION=0 \
    INCOMING_MODULE_JS_API=wasmBinary,onAbort ALLOW_MEMORY_GROWTH TOTAL_STACK=8388608 \
    ASYNCIFY ASYNCIFY_IMPORTS=pause_for_messages ASYNCIFY_STACK_SIZE=1048576 \
    EXPORTED_FUNCTIONS=_entry_call,_entry_load_table,_entry_route,_malloc,_free \
    EXPORTED_RUNTIME_METHODS=ccall,UTF8ToString,stringToUTF8,lengthBytesUTF8

.PHONY: npm site test-js bench-js

npm: $(TARBALL) ## pack the JavaScript package; it needs `make deps-js`

$(WASM)/sources/cjson/cJSON.h $(WASM)/sources/utf8proc/utf8proc.h: | $(AFTER_DEPS)
	bash tools/debian_source.sh $(notdir $(@D)) $(@D)

$(WASM)/include/cjson/cJSON.h: $(CJSON_SOURCE)/cJSON.h
$(WASM)/include/utf8proc.h: $(UTF8PROC_SOURCE)/utf8proc.h
$(WASM)/include/xxhash.h: | $(AFTER_DEPS)
$(WASM_HEADERS):
	@install -D -m 644 $(or $<,$(XXHASH_HEADER)) $@

$(WASM)/cJSON.o: $(WASM)/include/cjson/cJSON.h
	@$(RUN_EMCC) -c -o $@ $(CJSON_SOURCE)/cJSON.c

$(WASM)/utf8proc.o: $(WASM)/include/utf8proc.h
	@$(RUN_EMCC) -c -o $@ $(UTF8PROC_SOURCE)/utf8proc.c

$(WASM)/%.o: %.c $(WASM_HEADERS)
	@mkdir -p $(@D)
	@echo "EMCC $<"
	@$(RUN_EMCC) $(LANGUAGE) $(WARNINGS) $(if $(CI),-Werror) -isystem $(WASM)/include \
	    -DXXH_INLINE_ALL -MMD -MP -c -o $@ $<

$(WASM)/src/solvers/beam/weights.o: $(wildcard src/solvers/beam/weights/*)

$(WASM)/taquin.js: $(WASM_OBJECTS) bindings/js/pause.js mk/js.mk
	@echo "EMCC $@"
	@$(RUN_EMCC) --no-entry $(addprefix -s,$(WASM_SETTINGS)) --js-library bindings/js/pause.js \
	    -o $@ $(WASM_OBJECTS)

$(BUILD)/schema.d.ts: openapi.yaml $(WEB_TOOLS)/tsc
	$(WEB_TOOLS)/openapi-typescript $< --output $@

# The README loses its links, which lead into this repository.
# THIRD-PARTY gets the licence of each library that is in the module.
$(PACKAGE)/package.json: $(WASM)/taquin.js $(BUILD)/schema.d.ts $(wildcard bindings/js/src/*) \
                         bindings/js/package.json src/web/json.js docs/javascript.md
	@rm -rf $(PACKAGE) && mkdir -p $(PACKAGE)
	@cp bindings/js/src/* bindings/js/package.json src/web/json.js LICENSE $(PACKAGE)
	@cp $(WASM)/taquin.js $(WASM)/taquin.wasm $(BUILD)/schema.d.ts $(PACKAGE)
	@sed -E 's/\[([^]]*)\]\([^)]*\)/\1/g' docs/javascript.md >$(PACKAGE)/README.md
	@{ cat $(CJSON_SOURCE)/LICENSE $(UTF8PROC_SOURCE)/LICENSE.md \
	       $(EMSCRIPTEN_ROOT)/system/lib/libc/musl/COPYRIGHT && \
	   sed '/\*\//q' $(XXHASH_HEADER) && sed '/\*\//q' $(EMSCRIPTEN_ROOT)/src/preamble.js; \
	 } >$(PACKAGE)/THIRD-PARTY
	@cd $(PACKAGE) && npm pkg set version=$(VERSION)

$(TARBALL): $(PACKAGE)/package.json
	cd $(PACKAGE) && npm pack --silent --pack-destination $(abspath $(BUILD))

site: $(PACKAGE)/package.json $(BUILD)/openapi.json ## write the page as static files, over that package
	@rm -rf $(SITE) && mkdir -p $(SITE)/taquin
	@cp src/web/* openapi.yaml $(BUILD)/openapi.json $(SITE)
	@cp bindings/js/site/client.js $(SITE)
	@cd $(PACKAGE) && cp $$(ls *.js | grep -v ^node) taquin.wasm LICENSE THIRD-PARTY $(abspath $(SITE))/taquin
	@echo "The site is in $(SITE)."

JS_ENV = TAQUIN_TARBALL=$(abspath $(TARBALL)) TAQUIN_SITE=$(abspath $(SITE))

test-js: test-tables npm site ## install the package, and use it in Node, Chromium and Vite; and the site
	$(JS_ENV) $(PYTEST) tests/js

bench-js: npm ## time the package in Node and Chromium; BOARDS may name 5x5 boards with their lengths
	@$(JS_ENV) $(BENCH_ENV) $(PYTHON) -B tests/bench/javascript.py '$(BOARDS)'
