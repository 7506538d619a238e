# Replay scenarios that look at the atoms themselves, and the long one.

$(BUILD)/tests/scenarios/test_atoms: TEST_LDFLAGS = \
	$(call wrap,cpu_engine_create engine_stats command_print_json)

.PHONY: test-hour
test-hour: $(BUILD)/quench ## replay an hour of random knob, scene and ten-finger input
	QUENCH=$< WILD_SECONDS=3600 tests/scenarios/test_wild.sh

.PHONY: test-truth test-challenge
TRUTH_SCENES ?= $(shell awk -F ', ' '/^ +SCENE/ { print $$2 }' app/scenes/list.h)
test-truth: $(TRUTH_SCENES:%=truth-%) ## check every word and count through a virtual hour of each scene

truth-%: $(BUILD)/tests/scenarios/test_truth FORCE
	$< $* 3600 $(or $(SEED),1)

test-challenge: $(BUILD)/quench ## play the challenge at full size with ten seeds
	QUENCH=$< tests/scenarios/challenge.sh 10
	QUENCH=$< SCENE=salt tests/scenarios/challenge.sh 10
