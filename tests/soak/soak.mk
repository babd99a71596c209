.PHONY: soak-fluid
soak-fluid: $(BUILD)/tests/soak/soak_fluid ## 100,000 steps of each fluid scene
	@$(RUNNER) $<

$(BUILD)/tests/soak/soak_fluid: %: %.o $(LIBRARY)
	$(call say,LD,$@)$(LINK) -o $@ $^ -lm
