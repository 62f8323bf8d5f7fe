# Benchmarks; docs/benchmarks.md explains them. They use tables under build, so that optional ones
# in a user's cache change nothing.

BENCH        := $(BUILD)/tests/bench
BENCH_TABLES ?= $(abspath build/test-tables)
BENCH_ENV     = TAQUIN_TABLES=$(BENCH_TABLES) TAQUIN_TEST_TABLES=$(BENCH_TABLES) \
                TAQUIN_BINARY=$(abspath $(BUILD)/taquin) PYTHONPATH=tests
THREADS      ?= 1
METRIC       ?= single
LIMIT_MS     ?= -1
MINUTES      ?= 10
COUNT        ?= 100000
SHARDS       ?= 64

# The sides of a comparison: the working tree, and a folder for each commit that has been BASE.
SIDES       := $(abspath $(BUILD)/compare)
BASE_COMMIT  = $(or $(shell git rev-parse --quiet --verify --short=12 '$(BASE)^{commit}'), \
                    $(error BASE must name a commit))
COMPARE      = $(PYTHON) -B tests/bench/compare.py --boards='$(BOARDS)' --threads=$(THREADS) \
               --metric=$(METRIC) --limit-ms=$(LIMIT_MS) --tables='$(TABLES)' \
               $(if $(EACH),--each) $(if $(AS_FILE),--as-file)

# A rule for the Makefile of the side $(1): today's driver, with that side's header, flags and
# library $(2).
driver_rule = driver: $(2); @$$(COMPILE) -I$(CURDIR)/tests $$(LDFLAGS) -o $(1)/bench_proofs \
    $(abspath tests/bench/bench_proofs.c tests/support/samples.c) $$< $$(LIBRARY_LIBS)

.PHONY: bench bench-files bench-boards bench-compare bench-big bench-plot bench-http soak \
        bench-jobs work-side base-side

bench: test-tables $(BENCH)/bench_library $(BENCH)/bench_open $(BENCH)/bench_big ## time the library and the command line
	@$(BENCH_ENV) $(BENCH)/bench_library
	@$(BENCH_ENV) $(BENCH)/bench_open
	@$(BENCH_ENV) $(PYTHON) -B tests/bench/starting.py
	@$(BENCH_ENV) $(PYTHON) -B tests/bench/files.py $(COUNT)
	@$(BENCH_ENV) $(BENCH)/bench_big

bench-files: test-tables $(if $(BASE),base-side) ## time files of COUNT boards, beside BASE if given
	@$(BENCH_ENV) $(PYTHON) -B tests/bench/files.py $(COUNT) \
	    $(if $(BASE),$(SIDES)/$(BASE_COMMIT)/source/build/taquin)

bench-boards: work-side ## prove BOARDS; THREADS, METRIC, LIMIT_MS, TABLES, ROUNDS, EACH=1, AS_FILE=1
	@$(COMPARE) --rounds=$(or $(ROUNDS),1) $(SIDES)/work

bench-compare: base-side work-side ## the same, alternating with the commit BASE
	@$(COMPARE) --rounds=$(or $(ROUNDS),5) $(SIDES)/$(BASE_COMMIT) $(SIDES)/work

bench-jobs: large-tables ## prove BOARDS whole, and as jobs of SHARDS shards; METRIC
	@$(BENCH_ENV) TAQUIN_TABLES=$(LARGE_TABLES) $(PYTHON) -B tests/bench/jobs.py $(BOARDS) \
	    $(SHARDS) --metric $(METRIC)

work-side: $(BUILD)/libtaquin.a $(BUILD)/taquin
	@mkdir -p $(SIDES)/work
	@ln -sf $(abspath $(BUILD)/taquin) $(SIDES)/work
	@$(MAKE) --eval '$(call driver_rule,$(SIDES)/work,$<)' driver

base-side: SIDE = $(SIDES)/$(BASE_COMMIT)
base-side:
	@test -d $(SIDE)/source || { mkdir -p $(SIDE)/unpacking && \
	    git archive $(BASE_COMMIT) | tar -x -C $(SIDE)/unpacking && \
	    mv $(SIDE)/unpacking $(SIDE)/source; }
	@$(MAKE) -s -C $(SIDE)/source BUILD=build \
	    --eval '$(call driver_rule,$(SIDE),build/libtaquin.a)' driver build/taquin
	@ln -sf source/build/taquin $(SIDE)

bench-big: $(BENCH)/bench_big ## the mean length of BOARDS in mode best, within LIMIT_MS
	@$(BENCH_ENV) BOARDS=$(BOARDS) $(BENCH)/bench_big $(if $(BOARDS),0 10000 $(LIMIT_MS:-1=1000))

bench-plot: $(BENCH)/bench_big ## redraw docs/length-by-time.svg
	@$(BENCH_ENV) $(PYTHON) -B tests/bench/plot.py $(BENCH)/bench_big docs/length-by-time.svg

bench-http: test-tables $(BENCH)/bench_proofs ## time the server beside nginx and the library
	@ulimit -n $$(ulimit -Hn); $(BENCH_ENV) $(PYTHON) -B tests/bench/serving.py $(BENCH)/bench_proofs

soak: test-tables ## keep a server under mixed load for MINUTES
	@$(BENCH_ENV) $(PYTHON) -B tests/bench/soak.py $(MINUTES)

$(BENCH)/bench_%: $(BENCH)/bench_%.o $(BUILD)/tests/support/samples.o $(INTERNAL)
	@$(LINK) -o $@ $^ $(LIBRARY_LIBS)
