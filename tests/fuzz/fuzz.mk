# Each fuzz_NAME.c is one libFuzzer program, which starts from seeds/NAME. Its corpus, and any
# input that crashes it, are kept in build/fuzz.

FUZZ_SECONDS ?= 20
FUZZ := $(BUILD)/fuzz
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz fuzzers $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%) ## fuzz the palette, config and key readers, FUZZ_SECONDS each

fuzzers:
	@tests/install-packages.sh clang libclang-rt-dev
	@$(MAKE) -s --no-print-directory BUILD=$(FUZZ) CC=clang CFLAGS='$(FUZZ_CFLAGS)' \
		$(FUZZ_NAMES:%=$(FUZZ)/tests/fuzz/fuzz_%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ)/corpus/$*
	@$(FUZZ)/tests/fuzz/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=10 \
		-artifact_prefix=$(FUZZ)/$*- $(FUZZ)/corpus/$* tests/fuzz/seeds/$* \
		2>$(FUZZ)/$*.log || { tail -n 60 $(FUZZ)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(FUZZ)/$*.log)"

$(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/fuzz_%): %: %.o $(LIBRARY)
	$(call say,LD,$@)$(LINK) -fsanitize=fuzzer -o $@ $^ $(OWN_LIBS)
