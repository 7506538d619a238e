# Replay scenarios that look at the atoms themselves, and the long one.

$(BUILD)/tests/scenarios/test_atoms: TEST_LDFLAGS = \
	$(call wrap,cpu_engine_create engine_stats command_print_json)

.PHONY: test-hour
test-hour: $(BUILD)/quench ## replay an hour of random knob, scene and ten-finger input
	QUENCH=$< WILD_SECONDS=3600 tests/scenarios/test_wild.sh
