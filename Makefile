# `make help` lists the targets. V=1 prints the full commands.

# A single goal uses every core, unless the caller gives -j. Several goals run one after another,
# as `make clean all` needs.
ifeq ($(MAKELEVEL)$(word 2,$(filter-out deps,$(MAKECMDGOALS))),0)
MAKEFLAGS += -j$(shell nproc)
endif

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# The other goals get a make of their own, which finds the compiler and the libraries in place.
LATER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps $(LATER_GOALS)
deps: ## install what `make run` and `make check` need
	tests/install-packages.sh gcc libc6-dev pkg-config libdrm-dev libevdev-dev libudev-dev \
		libsystemd-dev tzdata \
		libpng-dev libgif-dev libjpeg-dev libfreetype-dev libharfbuzz-dev libraqm-dev \
		libfontconfig-dev libasound2-dev fontconfig fonts-dejavu-core fonts-noto-core locales check
	$(if $(LATER_GOALS),+$(MAKE) --no-print-directory $(LATER_GOALS))
$(LATER_GOALS): deps
	@:

else

VERSION := 1.1.0

PREFIX ?= /usr/local
SYSCONFDIR ?= /etc
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g
BUILD ?= build

# sd-bus and sd-login come with systemd or with elogind.
LOGIND := $(firstword $(foreach name,libsystemd libelogind,\
	$(shell $(PKG_CONFIG) --exists $(name) && echo $(name))) libsystemd)
LIBRARIES := $(LOGIND) libdrm libevdev libudev libpng libjpeg freetype2 harfbuzz raqm fontconfig alsa
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef \
	-Wvla -Wwrite-strings -Wcast-qual -Wdouble-promotion $(if $(WERROR),-Werror)

# Every *_kernels.c is compiled a second time for the vector unit that the architecture's baseline
# lacks; see src/base/simd.h.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
ifneq ($(filter x86_64-% i686-%,$(MACHINE)),)
WIDE_FLAGS := -mavx2
else ifneq ($(filter arm-% armv%,$(MACHINE)),)
# Without NEON, GCC 12 packs bytes into ordinary registers and gets the high half of products wrong.
BASE_FLAGS := -fno-tree-vectorize
WIDE_FLAGS := -march=armv7-a -mfpu=neon -ftree-vectorize
endif
KERNEL_FLAGS := -O3 -fno-math-errno -fno-trapping-math

# -iquote, because libdrm's own headers include <drm.h> and <drm/…>.
OWN_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DVERSION='"$(VERSION)"' \
	-DSYSCONFDIR='"$(SYSCONFDIR)"' $(if $(WIDE_FLAGS),-DSIMD_HAS_WIDE) -iquote . -iquote src \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))
COMPILE = $(CC) -std=gnu11 -ffp-contract=off $(BASE_FLAGS) $(WARNINGS) $(OWN_CPPFLAGS) $(CPPFLAGS) \
	$(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)
OWN_LIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lgif -lm $(LDLIBS)

SOURCES := $(filter-out src/main.c,$(sort $(shell find src drm input -name "*.c")))
KERNELS := $(filter %_kernels.c,$(SOURCES))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(if $(WIDE_FLAGS),$(KERNELS:%.c=$(BUILD)/%.wide.o))
LIBRARY := $(BUILD)/libkmsfire.a
PROGRAM := $(BUILD)/kmsfire

# Starts a recipe line: prints one short line in place of the command. `make -s` prints neither.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
say = $(if $(V),,@$(if $(SILENT),,printf '  %-4s %s\n' $1 $2;))

.PHONY: all run clean help FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM) ## build build/kmsfire

$(PROGRAM): $(BUILD)/src/main.o $(LIBRARY)
	$(call say,LD,$@)$(LINK) -o $@ $^ $(OWN_LIBS)

$(LIBRARY): $(OBJECTS)
	$(call say,AR,$@)$(RM) $@ && $(AR) qcs $@ $^

# This file is rewritten only when a flag has changed, and then everything is built again.
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@flags='$(subst ','\'',$(COMPILE) $(KERNEL_FLAGS) $(WIDE_FLAGS) $(LINK) $(OWN_LIBS))'; \
	printf '%s\n' "$$flags" | cmp -s - $@ || printf '%s\n' "$$flags" >$@

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC,$<)$(COMPILE) $(if $(filter %_kernels.c,$<),$(KERNEL_FLAGS)) -c -o $@ $<

$(BUILD)/%.wide.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC,'$< (wide)')$(COMPILE) $(KERNEL_FLAGS) $(WIDE_FLAGS) -DSIMD_WIDE_UNIT -c -o $@ $<

run: $(PROGRAM) ## show the fire, with ARGS; with no display and no terminal, record a GIF
	@if [ -t 1 ]; then $(PROGRAM) $(ARGS); \
	else $(PROGRAM) $(ARGS) || { [ $$? = 1 ] && \
		$(PROGRAM) $(ARGS) --skip 120 --record $(BUILD)/fire.gif && \
		echo "Recorded the fire instead: $(abspath $(BUILD)/fire.gif)"; }; fi

clean: ## remove build/
	$(RM) -r $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 20

include $(wildcard systemd/*.mk debian/*.mk tests/*.mk tests/*/*.mk docs/*.mk)
-include $(wildcard $(OBJECTS:.o=.d) $(BUILD)/src/main.d $(BUILD)/tests/*/*.d $(BUILD)/tests/*/*/*.d)

endif
