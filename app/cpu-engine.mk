# The CPU engine's kernels are compiled once for each vector width, and chosen at run time.

ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
VECTOR_FLAGS_256 := -mavx2 -mfma
VECTOR_FLAGS_512 := -mavx512f -mavx512dq -mfma
endif

$(BUILD)/app/physics/cpu/kernels_%.o: FILE_FLAGS = -ffp-contract=fast \
	$(VECTOR_FLAGS_$(patsubst kernels_%.o,%,$(@F)))
$(BUILD)/tidy/app/physics/cpu/kernels_%.c.ok: TIDY_FLAGS = \
	$(VECTOR_FLAGS_$(patsubst kernels_%.c.ok,%,$(@F)))
