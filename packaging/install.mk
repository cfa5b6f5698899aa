# The Makefile's targets that install and package.  docs/installing.md is their manual.

VERSION := $(shell sed -n 's/.*rtlbe_version\[\] = "\(.*\)";/\1/p' plugin/gcc/plugin.cc)

# The commands are links into SHARE, because they import what lies beside them.
BIN = $(DESTDIR)$(PREFIX)/bin
MAN = $(DESTDIR)$(PREFIX)/share/man/man1
DOC = $(DESTDIR)$(PREFIX)/share/doc/rtlbe
LIB = $(DESTDIR)$(PREFIX)/lib/rtlbe
SHARE = $(DESTDIR)$(PREFIX)/share/rtlbe
COMMANDS := $(notdir $(wildcard scripts/rtlbe-*))
TOOLS := gcc-ar gcc-nm gcc-ranlib addr2line ar ld nm objcopy objdump ranlib readelf strip
COMPILERS := $(addprefix rtlbe-,gcc g++ $(TOOLS))
MODULES := $(filter-out %/templates %/__pycache__,$(wildcard $(addprefix scripts/rtlbe/, \
    *.py report/* report/templates/*)))

# A missing compiler gives nothing, and one without plugins gives a relative name.
need_plugin_dir = case '$(PLUGIN_DIR)' in /*) ;; *) \
    echo "error: $(TARGET_CC) names no directory for plugins: set TARGET_CC or PLUGIN_DIR" >&2; \
    exit 1 ;; esac

.PHONY: install uninstall dist deb

install: $(PLUGIN) ## install the plugin where -fplugin=rtlbe finds it, and the rest under PREFIX
	@$(need_plugin_dir)
	install -D -m 644 $(PLUGIN) '$(DESTDIR)$(PLUGIN_DIR)/rtlbe.so'
	install -D -m 644 -t '$(MAN)' packaging/rtlbe.1
	install -D -m 644 -t '$(DOC)' README.md CHANGELOG.md COPYING
	install -D -m 644 -t '$(DOC)/docs' $(wildcard docs/*.*)
	install -D -t '$(SHARE)/scripts' $(addprefix scripts/,$(COMMANDS))
	CC='$(CC)' packaging/install-compilers '$(DESTDIR)' '$(PREFIX)' '$(PLUGIN_DIR)/rtlbe.so' $(TOOLS)
	@set -e; for command in $(COMPILERS); do ln -sf rtlbe.1 '$(MAN)'/$$command.1; done
	@set -e; for module in $(MODULES); do install -D -m 644 $$module '$(SHARE)'/$$module; done
	@set -e; for command in $(COMMANDS); do \
	    ln -sfr '$(SHARE)'/scripts/$$command '$(BIN)'; ln -sf rtlbe.1 '$(MAN)'/$$command.1; done

uninstall: ## remove what install put there
	@$(need_plugin_dir)
	rm -f '$(DESTDIR)$(PLUGIN_DIR)/rtlbe.so' '$(MAN)/rtlbe.1' \
	    $(foreach command,$(COMMANDS) $(COMPILERS),'$(BIN)/$(command)' '$(MAN)/$(command).1')
	rm -rf '$(SHARE)' '$(DOC)' '$(LIB)/bin'
	if test -d '$(LIB)'; then rmdir --ignore-fail-on-non-empty '$(LIB)'; fi

dist: ## make a source tarball of the last commit, in BUILD
	@test -e .git || { echo 'error: a tarball is made from a git checkout' >&2; exit 1; }
	@mkdir -p $(BUILD)
	git archive --prefix=rtlbe-$(VERSION)/ -o $(BUILD)/rtlbe-$(VERSION).tar.gz HEAD

deb: $(PLUGIN) $(RA_COMMAND) ## make a Debian package for exactly this compiler, in BUILD
	rm -rf $(BUILD)/deb
	$(MAKE) -s -o $(PLUGIN) -o $(RA_COMMAND) install DESTDIR=$(abspath $(BUILD)/deb) PREFIX=/usr
	packaging/make-deb $(BUILD)/deb $(VERSION) $(BUILD)
