# Each test_*.c is one Check suite and one program; `make suite/dac` runs test_dac.c alone.
# RUNNER names an emulator for a cross build, and SKIP some suites to leave out.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
SUITE_RUNS := $(UNIT_TESTS:$(BUILD)/tests/unit/test_%=suite/%)
UNIT_SUPPORT := $(BUILD)/tests/unit/support.o

$(BUILD)/tests/unit/%.o: OWN_CPPFLAGS += $(shell $(PKG_CONFIG) --cflags check)

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $(filter %.o,$^) $(LIBRARY) $(OWN_LIBS) $(shell $(PKG_CONFIG) --libs check)

.PHONY: check $(SUITE_RUNS)
check: $(filter-out $(SKIP:%=suite/%),$(SUITE_RUNS)) ## run the Check suites: no root, no devices
	$(if $(SKIP),@echo "Skipped suite(s): $(SKIP)")

$(SUITE_RUNS): suite/%: $(BUILD)/tests/unit/test_%
	@$(RUNNER) $<

$(BUILD)/tests/unit/test_display: $(BUILD)/tests/unit/fake_drm.o
