BUILD_PACKAGES += libgettextpo-dev libpng-dev
LDLIBS += -lgettextpo
GENERATED += $(BUILD)/generated/languages.inc

# The shipped .po files become arrays, so the program needs no file beside it.
$(BUILD)/generated/languages.inc: config/po $(sort $(wildcard config/po/*.po))
	@mkdir -p $(@D)
	@for file in $(filter %.po,$^); do \
		echo "{\"$$(basename $$file .po)\", (const unsigned char[]){"; \
		od -An -v -tu1 $$file | sed 's/[0-9]\+/&,/g'; \
		echo '0}},'; \
	done >$@
