# Replay scenarios that look at the atoms themselves, and the long one.

$(BUILD)/tests/scenarios/test_atoms: TEST_LDFLAGS = \
	-Wl,--wrap=cpu_engine_create,--wrap=engine_stats,--wrap=command_print_json

.PHONY: test-hour
test-hour: $(BUILD)/quench ## replay an hour of random knob, scene and ten-finger input
	QUENCH=$< WILD_SECONDS=3600 tests/scenarios/test_wild.sh
