# Installs the program, the manual page, the units and their user, the sample config and the completion.

BINDIR ?= $(PREFIX)/bin
LIBEXECDIR ?= $(PREFIX)/libexec
MANDIR ?= $(PREFIX)/share/man
UNITDIR ?= $(PREFIX)/lib/systemd/system
SYSUSERSDIR ?= $(PREFIX)/lib/sysusers.d
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions

UNITS := kmsfire.service kmsfire-saver.service

# An installation in some private place leaves /etc alone, and keeps the sample with it.
ifeq ($(DESTDIR)$(filter /usr /usr/local,$(PREFIX))$(filter-out /etc,$(SYSCONFDIR)),)
CONFIG := $(PREFIX)/share/kmsfire/kmsfire.conf
else
CONFIG := $(DESTDIR)$(SYSCONFDIR)/kmsfire.conf
endif

$(BUILD)/kmsfire.1: docs/kmsfire.1.scd
	@mkdir -p $(@D)
	$(call say,MAN,$@)scdoc <$< >$@

.PHONY: install install-manual uninstall
install: $(PROGRAM) install-manual ## install under DESTDIR and PREFIX; keeps an existing config
	install -D -m 755 $(PROGRAM) "$(DESTDIR)$(BINDIR)/kmsfire"
	install -D -m 755 systemd/prepare-folders.sh "$(DESTDIR)$(LIBEXECDIR)/kmsfire/prepare-folders"
	install -D -m 644 docs/completion.bash "$(DESTDIR)$(COMPLETIONDIR)/kmsfire"
	install -D -m 644 systemd/kmsfire.sysusers "$(DESTDIR)$(SYSUSERSDIR)/kmsfire.conf"
	install -d "$(DESTDIR)$(UNITDIR)"
	for unit in $(UNITS); do \
		sed -e 's|@BINDIR@|$(BINDIR)|' -e 's|@LIBEXECDIR@|$(LIBEXECDIR)|' \
			systemd/$$unit.in systemd/sandbox.in >"$(DESTDIR)$(UNITDIR)/$$unit" && \
		chmod 644 "$(DESTDIR)$(UNITDIR)/$$unit" || exit; done
	[ -e "$(CONFIG)" ] || [ -L "$(CONFIG)" ] || install -D -m 644 systemd/kmsfire.conf "$(CONFIG)"

ifneq ($(shell command -v scdoc),)
install-manual: $(BUILD)/kmsfire.1
	install -D -m 644 $< "$(DESTDIR)$(MANDIR)/man1/kmsfire.1"
else
install-manual:
	@echo "Skipping the manual page: install scdoc to get it."
endif

uninstall: ## remove what install made; keeps a config that was edited
	$(RM) "$(DESTDIR)$(BINDIR)/kmsfire" "$(DESTDIR)$(MANDIR)/man1/kmsfire.1" \
		"$(DESTDIR)$(SYSUSERSDIR)/kmsfire.conf" "$(DESTDIR)$(LIBEXECDIR)/kmsfire/prepare-folders" \
		"$(DESTDIR)$(COMPLETIONDIR)/kmsfire" $(UNITS:%="$(DESTDIR)$(UNITDIR)/%")
	if cmp -s systemd/kmsfire.conf "$(CONFIG)"; then $(RM) "$(CONFIG)"; fi

.PHONY: check-install
check-install: $(PROGRAM) ## try install, uninstall, run and dist in a scratch folder
	tests/install-packages.sh scdoc
	tests/check-install.sh $(MAKE) -s
