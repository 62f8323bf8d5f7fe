# Turns the page and openapi.yaml into C arrays.

ASSET_FILES := openapi.yaml $(sort $(wildcard src/web/*))

$(BUILD)/assets.c: $(ASSET_FILES) src/web | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@{ echo '#include "http/assets.h"'; echo 'const struct asset ASSETS[] = {'; \
	   for file in $(ASSET_FILES); do \
	       echo "{\"$${file##*/}\", (const unsigned char[]){"; \
	       od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; \
	       echo "0}, $$(wc -c <$$file)},"; \
	   done; echo '{0}};'; } >$@

$(BUILD)/assets.o: $(BUILD)/assets.c
	@$(COMPILE) -c -o $@ $<
