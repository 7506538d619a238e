TEST_PACKAGES += sqlite3 e2fsprogs chromium curl poppler-utils

.PHONY: bench-report
bench-report: $(BUILD)/quench ## time quench report on ten years of counts
	@rm -rf $(BUILD)/ten-years
	@tests/museum/fill-store.sh $(BUILD)/ten-years 3653
	bash -c 'time $< report --state $(BUILD)/ten-years --out $(BUILD)/ten-years'
