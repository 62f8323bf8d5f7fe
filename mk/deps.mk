# Debian packages, by what needs them.

BUILD_PACKAGES := gcc make libc6-dev libmicrohttpd-dev libcjson-dev libxxhash-dev libutf8proc-dev \
                  libfyaml-utils
TEST_PACKAGES  := check pkg-config curl jq time python3-pytest python3-yaml python3-jsonschema
PYTHON_PACKAGES := git python3-dev python3-pip python3-venv python3-setuptools python3-wheel \
                   python3-build python3-yaml python3-numpy
JS_PACKAGES    := emscripten dpkg-dev $(if $(shell command -v npm),,npm)
CI_PACKAGES    := clang libclang-rt-dev clang-format clang-tidy flake8 mypy shellcheck man-db \
                  chromium chromium-driver python3-selenium firefox-esr fonts-dejavu-core \
                  fonts-nanum fonts-tlwg-loma-otf fonts-lohit-deva fonts-noto-color-emoji \
                  qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
                  nginx-light wrk prometheus buildah debootstrap python3-typeshed \
                  slurmctld slurmd slurm-client munge openssl

AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

define install_missing
@missing=$$(for package in $(1); do \
    dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; \
done); \
if [ -n "$$missing" ]; then \
    $(AS_ROOT) apt-get update -qq && \
    $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $$missing; \
fi
endef

.PHONY: deps-build deps deps-python deps-js deps-ci

deps-build: ## install what building needs
	$(call install_missing,$(BUILD_PACKAGES))

deps: ## install that, and what `make test` needs
	$(call install_missing,$(BUILD_PACKAGES) $(TEST_PACKAGES))

deps-python: ## install what building the Python package needs
	$(call install_missing,$(BUILD_PACKAGES) $(PYTHON_PACKAGES))

deps-js: ## install what `make npm` and `make site` need
	$(call install_missing,$(BUILD_PACKAGES) $(JS_PACKAGES))

deps-ci: deps ## install what every other check needs
	$(call install_missing,$(PYTHON_PACKAGES) $(JS_PACKAGES) $(CI_PACKAGES))
