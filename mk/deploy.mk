# Checks of the deployment.

THREADED_TESTS := mixed_load or shutdown or easy_requests or batch or in_order or two_workers or makes_alone
DEBIAN_RELEASE ?= bookworm
NEW_NGINX      := $(abspath $(BUILD)/nginx)
KUBERNETES     := $(abspath $(BUILD)/kubernetes)

.PHONY: test-slurm test-kubernetes test-deploy test-new-nginx test-container test-threads

test-deploy: test-tables ## run two servers behind nginx, and stop and kill them
	$(PYTEST) -rs tests/deploy

# Debian's nginx cannot follow a replica's new address. conda-forge has a later one.
test-new-nginx: test-tables ## the proxy's tests on nginx 1.27.3 or later; needs micromamba
	test -x $(NEW_NGINX)/sbin/nginx || \
	    micromamba create --quiet --yes --prefix $(NEW_NGINX) --channel conda-forge 'nginx>=1.27.3'
	NGINX_BINARY=$(NEW_NGINX)/sbin/nginx $(PYTEST) -rs tests/deploy/test_proxy.py

test-slurm: test-tables ## run a job array on a Slurm of two nodes on loopback; needs root
	$(PYTEST) tests/engines/test_slurm.py

test-kubernetes: ## validate the manifests against a real API server; needs micromamba
	test -x $(KUBERNETES)/bin/kube-apiserver || \
	    micromamba create --quiet --yes --prefix $(KUBERNETES) --channel conda-forge \
	        'kubernetes-server>=1.33' kubernetes-client etcd
	PATH=$(KUBERNETES)/bin:$$PATH $(PYTEST) tests/engines/test_kubernetes.py

test-container: ## build the Dockerfile and solve a board in the image
	PYTHON=$(PYTHON) bash tests/deploy/container.sh $(DEBIAN_RELEASE)

test-threads: test-tables ## run a mixed load under ThreadSanitizer
	TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=$(BUILD)/tsan SANITIZE=thread unit-team unit-scheduler test-blackbox \
	    ONLY='-k "$(THREADED_TESTS)"'
