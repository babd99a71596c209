# The package is built from a copy, since dpkg-buildpackage writes all over the tree and above it.

PACKAGE := $(BUILD)/kmsfire_$(VERSION)_$(shell dpkg --print-architecture 2>/dev/null).deb
PACKAGE_SOURCES := Makefile README.md src drm input systemd docs debian

.PHONY: deb
deb: $(PACKAGE) ## build the Debian package in build/

$(PACKAGE): $(shell find $(PACKAGE_SOURCES) -type f)
	$(MAKE) --no-print-directory deps
	tests/install-packages.sh build-essential debhelper scdoc
	$(RM) -r $(BUILD)/deb $(BUILD)/kmsfire_*.deb
	mkdir -p $(BUILD)/deb/kmsfire
	cp -R $(PACKAGE_SOURCES) $(BUILD)/deb/kmsfire
	cd $(BUILD)/deb/kmsfire && env -u MAKEFLAGS -u BUILD -u CFLAGS \
		DEB_BUILD_OPTIONS="nocheck noautodbgsym parallel=$$(nproc)" dpkg-buildpackage -b -us -uc >../log
	cp $(BUILD)/deb/$(@F) $@
	@echo "Install it with: sudo apt install $(abspath $@)"
