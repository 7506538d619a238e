# The kiosk's tests that need more than one source file, and its long proofs.

TEST_PACKAGES += systemd
wrap = $(foreach name,$1,-Wl,--wrap=$(name))

$(BUILD)/tests/kiosk/test_log: TEST_LDFLAGS = $(call wrap,time_now)
