# Checks of the page, and of openapi.yaml as a client sees it. Serving needs none of this.

CLIENT := $(BUILD)/client

.PHONY: test-web test-client lint-web lint-openapi screenshot

test-web: test-tables ## drive the page in Chromium, and briefly in Firefox
	$(PYTEST) tests/web

test-client: test-tables $(WEB_TOOLS)/tsc ## generate a typed client, and call every route with it
	@mkdir -p $(CLIENT)
	@ln -sfn $(abspath .ci/web/node_modules) $(CLIENT)/node_modules
	@cp tests/client/client.js $(CLIENT)/client.mjs
	$(WEB_TOOLS)/openapi-typescript openapi.yaml --output $(CLIENT)/api.d.ts
	cd $(CLIENT) && node_modules/.bin/tsc --strict --allowJs --checkJs --noEmit --module nodenext \
	    --target es2022 client.mjs
	TAQUIN_CLIENT=$(CLIENT)/client.mjs $(PYTEST) tests/client

screenshot: test-tables ## retake docs/screenshot.png
	$(TEST_ENV) PYTHONPATH=tests $(PYTHON) -B tests/web/screenshot.py docs/screenshot.png

lint-quick: lint-web lint-openapi

lint-openapi: $(WEB_TOOLS)/tsc
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true \
	    $(WEB_TOOLS)/redocly lint --extends recommended-strict openapi.yaml

lint-web: $(WEB_TOOLS)/tsc $(BUILD)/schema.d.ts
	$(WEB_TOOLS)/eslint --config .ci/web/eslint.config.js src/web bindings/js tests \
	    .ci/web/eslint.config.js
	$(WEB_TOOLS)/tsc --project .ci/web
	$(WEB_TOOLS)/tsc --project bindings/js

$(WEB_TOOLS)/tsc: .ci/web/package-lock.json
	cd .ci/web && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@
