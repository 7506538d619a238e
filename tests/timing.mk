# Benchmarks of the frame loop. Each takes BENCH="WxH section.key=value...".

$(BUILD)/tests/timing/picture: TEST_LDFLAGS = $(call wrap,renderer_draw grains_work)

.PHONY: bench-picture bench-frames
bench-picture: $(BUILD)/tests/timing/picture ## time the drawing of a visit; BENCH="1280x720 section.key=value..."
	$< $(BENCH)

bench-frames: $(BUILD)/tests/timing/frames ## time the slowest frames of each scene, likewise
	$< $(BENCH)
