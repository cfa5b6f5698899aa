# rtlbe-ra, and what the author of an allocator needs.  None of it needs TARGET_CC to build.

RA_COMMAND := $(BUILD)/rtlbe-ra
RA_OBJ := $(BUILD)/ra-obj$(subst $(SPACE),,$(subst =,,$(OPTIMIZE)))
RA_SOURCES := plugin/tools/rtlbe-ra.c $(wildcard plugin/tools/bound/*.c) \
    $(filter-out $(addprefix plugin/core/,asm/% explain/% frame/%),$(CORE_SOURCES))
RA_OBJECTS := $(RA_SOURCES:%=$(RA_OBJ)/%.o)
INCLUDE = $(DESTDIR)$(PREFIX)/include/rtlbe

.PHONY: rtlbe-ra install-allocator uninstall-allocator

all bench: $(RA_COMMAND)

rtlbe-ra: $(RA_COMMAND) ## build only rtlbe-ra, in BUILD; it needs no cross compiler

$(RA_COMMAND): $(RA_OBJ)/rtlbe-ra FORCE
	@cmp -s $< $@ || install -D $< $@

$(RA_OBJ)/rtlbe-ra: $(RA_OBJECTS)
	$(CC) $(OPTIMIZE) -o $@ $^ -ldl -lm

$(RA_OBJ)/%.c.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CC) $(CORE_FLAGS) $(OPTIMIZE) -MMD -MP -c -o $@ $<

# The tests of the command run it under the sanitizers, on the unit tests' random functions too.

RA_TEST_OBJECTS := $(patsubst %,$(UNIT)/%.o,$(filter plugin/tools/%,$(RA_SOURCES)))

$(UNIT)/rtlbe-ra: $(RA_TEST_OBJECTS) $(UNIT)/libcore.a
	$(CC) $(UNIT_FLAGS) -o $@ $^ -ldl -lm

$(UNIT)/random-problems: $(UNIT)/testsuite/tools/random-problems.c.o $(UNIT)/libcore.a
	$(CC) $(UNIT_FLAGS) -o $@ $^ -lm

# True if TESTS has anything in the folder $(1) of scripted tests.
tests_reach = $(filter $(addsuffix %,$(TESTS)),testsuite/rtlbe.dg/$(1)/)$(filter \
    testsuite/rtlbe.dg/$(1)/%,$(TESTS))

check: $(if $(call tests_reach,allocators),$(UNIT)/rtlbe-ra $(UNIT)/random-problems) \
    $(if $(call tests_reach,allocators)$(call tests_reach,builds)$(call tests_reach,tools),$(RA_COMMAND))

install: install-allocator
uninstall: uninstall-allocator

install-allocator: $(RA_COMMAND)
	@$(need_plugin_dir)
	install -D -t '$(BIN)' $(RA_COMMAND)
	install -D -m 644 -t '$(INCLUDE)' plugin/include/rtlbe/allocator.h
	install -D -m 644 -t '$(SHARE)' plugin/tools/linear-scan.c
	install -d '$(MAN)'
	ln -sf rtlbe.1 '$(MAN)/rtlbe-ra.1'

uninstall-allocator:
	@$(need_plugin_dir)
	rm -f '$(BIN)/rtlbe-ra' '$(INCLUDE)/allocator.h' '$(SHARE)/linear-scan.c' '$(MAN)/rtlbe-ra.1'
	if test -d '$(INCLUDE)'; then rmdir --ignore-fail-on-non-empty '$(INCLUDE)'; fi

-include $(RA_OBJECTS:.o=.d) $(RA_TEST_OBJECTS:.o=.d) $(UNIT)/testsuite/tools/random-problems.c.d
