# Each fuzz_NAME.c is one libFuzzer program, which starts from seeds/NAME. Its corpus, and any
# input that crashes it, are kept in build/fuzz.

FUZZ_SECONDS ?= 45
FUZZ_LIMIT = -max_total_time=$(FUZZ_SECONDS)
FUZZ := $(BUILD)/fuzz
FUZZ_CORPUS = $(FUZZ)/corpus/$*
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz check-fuzz fuzzers $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%) ## fuzz every parser under the sanitizers, FUZZ_SECONDS each

check-fuzz: FUZZ_LIMIT = -seed=1 -runs=1000
check-fuzz: FUZZ_CORPUS = $(FUZZ)/short-corpus/$*
check-fuzz: fuzz ## the same for a thousand seeded inputs each
	@$(RM) -r $(FUZZ)/short-corpus

fuzzers:
	@tests/install-packages.sh clang libclang-rt-dev
	@$(MAKE) -s --no-print-directory BUILD=$(FUZZ) CC=clang CFLAGS='$(FUZZ_CFLAGS)' \
		$(FUZZ_NAMES:%=$(FUZZ)/tests/fuzz/fuzz_%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ_CORPUS)
	@$(FUZZ)/tests/fuzz/fuzz_$* $(FUZZ_LIMIT) -max_len=2048 -timeout=10 \
		-artifact_prefix=$(FUZZ)/$*- $(FUZZ_CORPUS) tests/fuzz/seeds/$* \
		2>$(FUZZ)/$*.log || { tail -n 60 $(FUZZ)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(FUZZ)/$*.log)"

$(BUILD)/tests/fuzz/fuzz_arguments: WRAP := config_file_load

$(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/fuzz_%): %: %.o $(LIBRARY)
	$(call say,LD,$@)$(LINK) -fsanitize=fuzzer $(WRAP:%=-Wl,--wrap=%) -o $@ $^ $(OWN_LIBS)
