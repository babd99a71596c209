# The builds that leave features out, and the guest that holds only a kernel, busybox and kmsfire.

SMALL := $(BUILD)/small
SMALL_MAKE = $(MAKE) -s --no-print-directory MINIMAL=1
MUSL := $(abspath $(SMALL)/musl/libraries)

.PHONY: check-minimal check-each-feature check-guest-small check-guest-musl
check-minimal: ## the Check suites of a MINIMAL=1 build, and what that links
	@+$(SMALL_MAKE) BUILD=$(SMALL)/minimal all check
	@! readelf -d $(SMALL)/minimal/kmsfire | grep NEEDED | grep -v 'lib\(drm\|evdev\|m\|c\)\.so'

check-each-feature: ## build with each feature left out on its own
	@set -e; for feature in $(FEATURES); do \
		echo "== WITH_$$feature=0"; \
		$(MAKE) -s --no-print-directory BUILD=$(SMALL)/each CFLAGS=-O0 KERNEL_FLAGS= \
			$(EVERY_FEATURE) WITH_$$feature=0 all suite/features; done

$(MUSL)/.complete: tests/small/build-musl-libraries.sh
	@tests/install-packages.sh musl-tools meson ninja-build xz-utils
	$< $(@D)
	@touch $@

$(SMALL)/kernel/.complete: tests/small/unpack-packages.sh
	$(RM) -r $(@D)
	$< amd64 $(@D) linux-image-amd64 busybox-static
	@touch $@

# It takes the name of a build, which it links statically with the variables that follow.
define boot_static_build
	@tests/install-packages.sh qemu-system-x86 kmod cpio python3
	@+$(SMALL_MAKE) BUILD=$(SMALL)/$1 LDFLAGS='-static -s' $2
	@echo "== static, with $1: $$(wc -c <$(SMALL)/$1/kmsfire) bytes"
	@tests/small/build-initramfs.sh $(SMALL)/kernel $(SMALL)/$1/kmsfire >$(SMALL)/$1/initramfs
	@tests/small/check_guest.py x86_64 $(SMALL)/kernel/boot/vmlinuz-* $(SMALL)/$1/initramfs
endef

check-guest-small: $(SMALL)/kernel/.complete ## a static MINIMAL=1 build, with no systemd and no udev
	$(call boot_static_build,glibc)

check-guest-musl: $(SMALL)/kernel/.complete $(MUSL)/.complete ## the same against musl
	$(call boot_static_build,musl,CC=musl-gcc CPPFLAGS='-isystem $(MUSL)/include' \
		PKG_CONFIG='env PKG_CONFIG_LIBDIR=$(MUSL)/lib/pkgconfig pkg-config')
