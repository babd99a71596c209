SOAK_MINUTES ?= 1440

.PHONY: soak-fluid
soak-fluid: $(BUILD)/tests/soak/soak_fluid ## the hearth for 24 simulated hours, or SOAK_MINUTES
	@$(RUNNER) $< $(SOAK_MINUTES)

$(BUILD)/tests/soak/soak_fluid: %: %.o $(LIBRARY)
	$(call say,LD,$@)$(LINK) -o $@ $^ -lm
