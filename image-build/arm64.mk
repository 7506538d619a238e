# Cross-building for arm64, with no root and no binfmt. To build anything else for it:
#   some-target: arm64-sysroot
#   	$(MAKE) $(ARM64) BUILD=$(BUILD)/arm64 all
#   	$(ARM64_RUN) $(BUILD)/arm64/quench --help

ARM64_HOST_PACKAGES := gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user-static mmdebstrap
ARM64_SUITE ?= $(shell . /etc/os-release && echo $$VERSION_CODENAME)
ARM64_PACKAGES += $(filter lib%,$(BUILD_PACKAGES)) libcmocka-dev mesa-vulkan-drivers
ARM64_SYSROOT ?= $(abspath $(BUILD))/sysroot-$(ARM64_SUITE)-arm64
ARM64_LIBDIR = $(ARM64_SYSROOT)/usr/lib/aarch64-linux-gnu

# Variables for a recursive make.
ARM64 = CC='aarch64-linux-gnu-gcc --sysroot=$(ARM64_SYSROOT)' AR=aarch64-linux-gnu-ar \
	LDFLAGS='-L$(ARM64_LIBDIR) -Wl,-rpath-link,$(ARM64_LIBDIR):$(ARM64_LIBDIR)/pulseaudio' \
	PKG_CONFIG='env PKG_CONFIG_SYSROOT_DIR=$(ARM64_SYSROOT) \
	PKG_CONFIG_LIBDIR=$(ARM64_LIBDIR)/pkgconfig:$(ARM64_SYSROOT)/usr/share/pkgconfig pkg-config'
ARM64_RUN = qemu-aarch64-static -cpu cortex-a76 -L $(ARM64_SYSROOT)

.PHONY: arm64-sysroot arm64
arm64-sysroot:
	@$(NEED_PACKAGES) $(BUILD_PACKAGES) $(ARM64_HOST_PACKAGES)
	@image-build/sysroot.sh $(ARM64_SYSROOT) $(ARM64_SUITE) arm64 $(sort $(ARM64_PACKAGES))

arm64: arm64-sysroot ## cross-build build/arm64/quench
	@$(MAKE) $(ARM64) BUILD=$(BUILD)/arm64 all
