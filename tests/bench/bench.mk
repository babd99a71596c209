# BENCH=scaler runs only bench_scaler.c. FFTW and pixman are linked into these programs alone.

BENCH ?= *
BENCH_LIBRARIES := fftw3f pixman-1
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/bench/bench_*.c)))
BENCH_CHOSEN := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/bench/bench_$(BENCH).c)))
BENCH_SHARED := $(BUILD)/tests/bench/libbench.a

$(BUILD)/tests/bench/%.o: private override CFLAGS += -O2
$(BUILD)/tests/bench/%.o: private OWN_CPPFLAGS += \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(BENCH_LIBRARIES)))

$(BENCH_SHARED): $(patsubst %.c,$(BUILD)/%.o, \
		$(filter-out tests/bench/bench_%,$(wildcard tests/bench/*.c)))
	$(call say,AR,$@)$(RM) $@ && $(AR) qcs $@ $^

$(BENCH_PROGRAMS): %: %.o $(BENCH_SHARED) $(LIBRARY)
	$(call say,LD,$@)$(LINK) -o $@ $^ $(OWN_LIBS) $(shell $(PKG_CONFIG) --libs $(BENCH_LIBRARIES))

# Five seconds of the fire that bench_whole_job.c shows, as a 1080p video of % frames a second.
BENCH_VIDEOS := $(BUILD)/tests/bench/videos
$(BENCH_VIDEOS)/hearth-%.mp4: $(PROGRAM)
	@command -v ffmpeg >/dev/null || tests/install-packages.sh ffmpeg
	@mkdir -p $(@D)
	$(call say,X264,$@)$(PROGRAM) -c /dev/null --seed 1 --skip 300 --frames 300 --record - | \
		ffmpeg -v error -y -f ppm_pipe -framerate 60 -i - -r $* -vf scale=1920:1080:flags=neighbor \
			-pix_fmt yuv420p -c:v libx264 -preset veryfast -crf 23 $@

$(BUILD)/tests/bench/bench_whole_job: | $(BENCH_VIDEOS)/hearth-60.mp4 $(BENCH_VIDEOS)/hearth-30.mp4

# The build prints to stderr, so that stdout holds the table alone.
.PHONY: bench
bench: ## time each case beside its baseline
	@$(PKG_CONFIG) --exists $(BENCH_LIBRARIES) || \
		tests/install-packages.sh libfftw3-dev libpixman-1-dev >&2
	@$(MAKE) -s --no-print-directory $(or $(BENCH_CHOSEN),$(error no tests/bench/bench_$(BENCH).c)) >&2
	@set -e; for program in $(BENCH_CHOSEN); do BENCH_VIDEOS=$(BENCH_VIDEOS) $$program; done
