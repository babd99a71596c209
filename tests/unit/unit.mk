# Each test_*.c is one Check suite and one program; `make suite/dac` runs test_dac.c alone.
# RUNNER names an emulator for a cross build, and SKIP some suites to leave out.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*/test_*.c))
SUITE_RUNS := $(patsubst test_%,suite/%,$(notdir $(UNIT_TESTS)))
UNIT_SUPPORT := $(BUILD)/tests/unit/support/support.o

$(BUILD)/tests/unit/%.o: OWN_CPPFLAGS += $(shell $(PKG_CONFIG) --cflags check)

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $(filter %.o,$^) $(LIBRARY) $(OWN_LIBS) $(shell $(PKG_CONFIG) --libs check)

.PHONY: check $(SUITE_RUNS)
check: $(filter-out $(SKIP:%=suite/%),$(SUITE_RUNS)) ## run the Check suites: no root, no devices
	$(if $(SKIP),@echo "Skipped suite(s): $(SKIP)")

.SECONDEXPANSION:
$(SUITE_RUNS): suite/%: $$(foreach test,$$(UNIT_TESTS),$$(if $$(filter test_$$*,$$(notdir $$(test))),$$(test)))
	@$(RUNNER) $<

$(BUILD)/tests/unit/drm/test_display: $(BUILD)/tests/unit/drm/fake_drm.o
