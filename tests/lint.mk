C_FILES = $(shell find src drm input tests -name '*.[ch]')
SHELL_FILES = $(wildcard .ci/run debian/*.postinst debian/*.p*rm) \
	$(shell find tests docs systemd -name '*.sh' -o -name '*.bash')
PYTHON_FILES = $(shell find tests docs -name '*.py')
TIDY_FLAGS = -std=gnu11 $(OWN_CPPFLAGS) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags check pixman-1 fftw3f))
TIDY_TARGETS = $(addprefix tidy/,$(filter %.c,$(C_FILES)))

.PHONY: lint format $(TIDY_TARGETS)
lint: $(TIDY_TARGETS) ## the layout rules, clang-format, clang-tidy, shellcheck and flake8
	tests/check_layout.py
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck $(SHELL_FILES)
	flake8 --max-line-length 100 $(PYTHON_FILES)

$(TIDY_TARGETS): tidy/%:
	clang-tidy --quiet $* -- $(TIDY_FLAGS) -fno-caret-diagnostics

format: ## apply clang-format
	clang-format -i $(C_FILES)
