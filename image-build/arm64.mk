# Running arm64 builds here, with no root and no binfmt. For example:
#   some-target: arm64-sysroot
#   	$(MAKE) $(ARM64) all
#   	$(ARM64_RUN) $(ARM64_BUILD)/quench --help

ARM64_PACKAGES += $(filter lib%,$(BUILD_PACKAGES)) libcmocka-dev mesa-vulkan-drivers
ARM64_SYSROOT = $(call sysroot,$(SUITE),arm64)
ARM64_BUILD = $(BUILD)/$(SUITE)-arm64
ARM64 = $(call cross_make,$(SUITE),arm64)
ARM64_RUN = qemu-aarch64-static -cpu cortex-a76 -L $(ARM64_SYSROOT)

.PHONY: arm64-sysroot
arm64-sysroot:
	@$(NEED_PACKAGES) $(BUILD_PACKAGES) $(call cross_packages,$(SUITE),arm64) qemu-user-static
	@image-build/sysroot.sh $(ARM64_SYSROOT) $(SUITE) arm64 $(sort $(ARM64_PACKAGES))
