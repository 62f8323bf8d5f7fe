# Checks of the page. Serving it needs none of this.

WEB_TOOLS := .ci/web/node_modules/.bin

.PHONY: test-web lint-web screenshot

test-web: test-tables ## drive the page in Chromium
	$(PYTEST) tests/web

screenshot: test-tables ## retake docs/screenshot.png
	$(TEST_ENV) PYTHONPATH=tests $(PYTHON) -B tests/web/screenshot.py docs/screenshot.png

lint: lint-web

lint-web: $(WEB_TOOLS)/tsc
	$(WEB_TOOLS)/eslint --config .ci/web/eslint.config.js src/web .ci/web/eslint.config.js
	$(WEB_TOOLS)/tsc --project .ci/web

$(WEB_TOOLS)/tsc: .ci/web/package-lock.json
	cd .ci/web && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@
