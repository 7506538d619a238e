TEST_PACKAGES += gettext

.PHONY: check-flashes
check-flashes: $(BUILD)/tests/picture/test_motion ## the flash rule with full-size scenes and five rhythms (minutes)
	QUENCH_TEST_LONG=1 $<
