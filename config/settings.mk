RUN_PACKAGES += tzdata

.PHONY: settings-file
settings-file: $(BUILD)/quench ## write config/quench.ini again from the schema
	$< check --template >config/quench.ini
