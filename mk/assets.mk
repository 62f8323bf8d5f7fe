# Turns the page and the API's description, as YAML and as JSON, into C arrays.

ASSET_FILES := openapi.yaml $(BUILD)/openapi.json $(sort $(wildcard src/web/*))

# fy-tool keeps the order of keys, in which the page lists routes and fields.
$(BUILD)/openapi.json: openapi.yaml | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@fy-tool --mode json-oneline $< >$@

$(BUILD)/assets.c: $(ASSET_FILES) src/web mk/assets.mk | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@{ echo '#include "http/routes.h"'; echo 'const struct asset ASSETS[] = {'; \
	   for file in $(ASSET_FILES); do \
	       echo "{\"$${file##*/}\", (const unsigned char[]){"; \
	       od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; \
	       printf '0}, %s, "\\"%.16s\\""},\n' "$$(wc -c <$$file)" "$$(sha256sum <$$file)"; \
	   done; echo '{0}};'; } >$@

$(BUILD)/assets.o: $(BUILD)/assets.c
	@$(COMPILE) -c -o $@ $<
