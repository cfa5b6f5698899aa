# The QEMU plugin that rtlbe-compare counts with.  scripts/rtlbe/compare/counter.py knows its places.

COUNTER := $(BUILD)/rtlbe-count.so

.PHONY: install-compare uninstall-compare

$(PLUGIN): | $(COUNTER)

$(COUNTER): $(wildcard plugin/qemu/*) | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) -O2 -fPIC -shared -pthread -o $@ $(filter %.c,$^)

install: install-compare
uninstall: uninstall-compare

install-compare: $(COUNTER)
	@$(need_plugin_dir)
	install -D -m 644 -t '$(LIB)' $(COUNTER)
	install -D -m 644 -t '$(SHARE)/scripts/rtlbe/compare' $(wildcard scripts/rtlbe/compare/*.py)

uninstall-compare:
	@$(need_plugin_dir)
	rm -f '$(LIB)/$(notdir $(COUNTER))'
