# Checks of the deployment.

THREADED_TESTS := mixed_load or shutdown or easy_requests or batch or in_order
DEBIAN_RELEASE ?= bookworm

.PHONY: test-deploy test-container test-threads

test-deploy: test-tables ## run two servers behind nginx, and stop and kill them
	$(PYTEST) -rs tests/deploy

test-container: ## build the Dockerfile and solve a board in the image
	PYTHON=$(PYTHON) bash tests/deploy/container.sh $(DEBIAN_RELEASE)

test-threads: test-tables ## run a mixed load under ThreadSanitizer
	TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=$(BUILD)/tsan SANITIZE=thread unit-team unit-scheduler test-blackbox \
	    ONLY='-k "$(THREADED_TESTS)"'
