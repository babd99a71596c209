# Each test_*.c is one Check suite and one program. RUNNER names an emulator for a cross build.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
UNIT_SUPPORT := $(BUILD)/tests/unit/support.o

$(BUILD)/tests/unit/%.o: OWN_CPPFLAGS += $(shell $(PKG_CONFIG) --cflags check)

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $(filter %.o,$^) $(LIBRARY) $(OWN_LIBS) $(shell $(PKG_CONFIG) --libs check)

.PHONY: check
check: $(UNIT_TESTS) ## run the Check suites: no root, no devices
	@status=0; for suite in $(UNIT_TESTS); do $(RUNNER) $$suite || status=1; done; exit $$status

$(BUILD)/tests/unit/test_display: $(BUILD)/tests/unit/fake_drm.o
