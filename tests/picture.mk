TEST_PACKAGES += gettext

$(BUILD)/tests/picture/bench: TEST_LDFLAGS = $(call wrap,screen_draw grains_work)

.PHONY: bench-picture
bench-picture: $(BUILD)/tests/picture/bench ## time the drawing of a visit; BENCH="1280x720 section.key=value..."
	$< $(BENCH)

.PHONY: check-flashes
check-flashes: $(BUILD)/tests/picture/test_motion ## the flash rule with full-size scenes and five rhythms (minutes)
	QUENCH_TEST_LONG=1 $<
