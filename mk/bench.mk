# Benchmarks; docs/benchmarks.md explains them. They use the tests' tables, so that optional ones in
# a user's cache change nothing.

BENCH        := $(BUILD)/tests/bench
BENCH_TABLES ?= $(abspath build/test-tables)
BENCH_ENV     = TAQUIN_TABLES=$(BENCH_TABLES) TAQUIN_TEST_TABLES=$(BENCH_TABLES) \
                TAQUIN_BINARY=$(abspath $(BUILD)/taquin) PYTHONPATH=tests
THREADS      ?= 1
METRIC       ?= single
LIMIT_MS     ?= -1
MINUTES      ?= 10

.PHONY: bench bench-boards bench-big bench-plot bench-http soak

bench: test-tables $(BENCH)/bench_library $(BENCH)/bench_big ## time the library; BOARDS=file
	@$(BENCH_ENV) BOARDS=$(BOARDS) $(BENCH)/bench_library
	@$(BENCH_ENV) $(PYTHON) -B tests/bench/starting.py
	@$(BENCH_ENV) $(BENCH)/bench_big

bench-boards: test-tables $(BENCH)/bench_library ## prove BOARDS; THREADS, METRIC, LIMIT_MS
	@$(BENCH_ENV) BOARDS=$(BOARDS) $(BENCH)/bench_library $(THREADS) $(METRIC) $(LIMIT_MS)

bench-big: $(BENCH)/bench_big ## the mean length of BOARDS in mode best, within LIMIT_MS
	@$(BENCH_ENV) BOARDS=$(BOARDS) $(BENCH)/bench_big $(if $(BOARDS),0 10000 $(LIMIT_MS:-1=1000))

bench-plot: $(BENCH)/bench_big ## redraw docs/length-by-time.svg
	@$(BENCH_ENV) $(PYTHON) -B tests/bench/plot.py $(BENCH)/bench_big docs/length-by-time.svg

bench-http: test-tables $(BENCH)/bench_library ## time the server beside nginx and the library
	@ulimit -n $$(ulimit -Hn); $(BENCH_ENV) $(PYTHON) -B tests/bench/serving.py $(BENCH)/bench_library

soak: test-tables ## keep a server under mixed load for MINUTES
	@$(BENCH_ENV) $(PYTHON) -B tests/bench/soak.py $(MINUTES)

$(BENCH)/bench_%: $(BENCH)/bench_%.o $(BUILD)/tests/support/samples.o $(INTERNAL)
	@$(LINK) -o $@ $^ $(LIBRARY_LIBS)
