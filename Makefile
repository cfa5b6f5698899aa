# Builds, tests and measures rtlbe.  `make help` lists the targets and the variables.

NATIVE := $(filter aarch64,$(shell uname -m))

USUAL_CC := $(if $(NATIVE),gcc,aarch64-linux-gnu-gcc)
SUPPORTED_GCC := 11 12 13 14 15

TARGET_CC ?= $(USUAL_CC)#: the compiler that will load the plugin
PLUGIN ?= rtlbe.so#: where the plugin is written; GCC needs it to keep this file name
OPTIMIZE ?= -O2 -flto=auto#: how the plugin itself is optimised
BUILD ?= build#: where everything but the plugin is written
JOBS ?= $(shell nproc)#: how many tests or measurements run at once
TESTS ?= testsuite#: the files or directories that `check` runs
ARGS ?=#: options for the script behind a target; ARGS=--help lists them
PREFIX ?= /usr/local#: where `install` puts the commands and the manual
PLUGIN_DIR ?= $(abspath $(filter /%,$(GCC_PLUGINS)))#: where it puts the plugin; by default TARGET_CC's own place
DESTDIR ?=#: a directory that `install` takes for the root
export TARGET_CC PLUGIN BUILD JOBS

# Packages

TOOLCHAIN_SUFFIX := $(if $(NATIVE),,-aarch64-linux-gnu)
# Such as -13, if TARGET_CC is one of Debian's compilers beside its default one.
GCC_SUFFIX := $(patsubst $(USUAL_CC)%,%,$(filter $(USUAL_CC)-%,$(notdir $(TARGET_CC))))
BUILD_PACKAGES := gcc g++ make python3 python3-pyelftools libgmp-dev libmpfr-dev libmpc-dev \
    $(addsuffix $(GCC_SUFFIX)$(TOOLCHAIN_SUFFIX),gcc g++) $(if $(NATIVE),,libc6-dev-arm64-cross)
DEMO_PACKAGES := qemu-user duktape-dev graphviz python3-jinja2 python3-pygments
TEST_PACKAGES = gfortran$(GCC_SUFFIX)$(TOOLCHAIN_SUFFIX) xz-utils git file iproute2 \
    dejagnu libcmocka-dev python3-gmpy2 gdb-multiarch llvm \
    python3-jsonschema python3-selenium chromium chromium-driver firefox-esr \
    lintian qemu-system-arm \
    cmake meson autoconf ccache distcc icecc csmith libcsmith-dev cvise coinor-cbc \
    llvm-19 clang-19 clang-22 lld-19 fonts-dejavu-core \
    $(if $(shell command -v npm),,npm) \
    libbenchmark-dev libck-dev liburcu-dev \
    libstb-dev libxxhash-dev nlohmann-json3-dev libcglm-dev libfmt-dev librapidxml-dev
# These follow the version of Debian's compiler, which must be installed before it can be asked.
major_version = $$($(1) -dumpversion | cut -d . -f 1)
header_package = gcc-$(call major_version,$(1))-plugin-dev$(TOOLCHAIN_SUFFIX)
SOURCE_PACKAGE := gcc-$(call major_version,$(USUAL_CC)$(GCC_SUFFIX))-source
# `make deps demo` and `make deps install` leave out what only the tests need.
OTHER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
FOR_TESTS := $(if $(OTHER_GOALS),$(filter-out demo install deb,$(OTHER_GOALS)),yes)

# `make deps X` installs before it builds X, even under -j.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

# The plugin.  Variables that ask TARGET_CC something are expanded only in recipes.

SPACE := $() $()
OTHER_CC := $(subst /,-,$(filter-out $(USUAL_CC),$(TARGET_CC)))
OBJ := $(BUILD)/obj$(subst $(SPACE),,$(subst =,,$(OPTIMIZE)$(OTHER_CC)))
GCC_PLUGINS = $(eval GCC_PLUGINS := \
    $$(shell $(TARGET_CC) -print-file-name=plugin 2>/dev/null))$(GCC_PLUGINS)
PLUGIN_INCLUDE = $(GCC_PLUGINS)/include

WARNINGS := -Wall -Wextra -Werror
CORE_FLAGS := -std=c11 $(WARNINGS) -Iplugin -Iplugin/include
ADAPTER_FLAGS = -std=gnu++17 -fno-rtti -fno-exceptions $(WARNINGS) -Iplugin -Iplugin/include \
    -isystem $(PLUGIN_INCLUDE) -idirafter plugin/gcc/compat
CODE_FLAGS := $(OPTIMIZE) -ftree-vectorize -g -fPIC -fvisibility=hidden
# An AArch64 host would fuse multiplications with additions, and so round costs as no other does.
CODE_FLAGS += $(if $(NATIVE),-ffp-contract=off)

CORE_SOURCES := $(wildcard plugin/core/*/*.c plugin/core/*/*/*.c)
ADAPTER_SOURCES := $(wildcard plugin/gcc/*.cc plugin/gcc/*/*.cc)
OBJECTS := $(patsubst %,$(OBJ)/%.o,$(CORE_SOURCES) $(ADAPTER_SOURCES)) $(OBJ)/digest.o
PRECOMPILED := $(OBJ)/gcc/gcc.h.gch

# Writes the text $(1) to the target only if it differs, so that a change of it causes a rebuild.
remember = mkdir -p $(@D) && echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@
missing = { echo "error: $(1) is missing: install $(2), or run 'make deps'" >&2; exit 1; }

.PHONY: all help deps demo check check-debug check-gcc fuzz bench format lint clean FORCE
.PHONY: check-conventions check-tail-calls copy-faulty-plugin
.DELETE_ON_ERROR:

all: $(PLUGIN) ## build the plugin (the default)

# Each compiler has its own directory of objects, and the plugin is a copy of the latest one's.
$(PLUGIN): $(OBJ)/rtlbe.so FORCE
	@cmp -s $< $@ || install -D $< $@

# Linked as C: loading the C++ library would cost more than loading the plugin does.
$(OBJ)/rtlbe.so: $(OBJECTS) $(OBJ)/linked-objects scripts/weaken-imports
	$(CC) $(OPTIMIZE) -g -shared -o $@ $(OBJECTS) -Wl,--as-needed -lm
	scripts/weaken-imports $@ $$($(TARGET_CC) -print-prog-name=cc1)

# Tells a distcc server whether its client has the same rtlbe, wherever each was built.
HEADERS = $(shell find plugin/include plugin/core plugin/gcc -name '*.h')
DIGEST = $(shell cat $(sort $(CORE_SOURCES) $(ADAPTER_SOURCES) $(HEADERS)) | sha256sum | cut -c -16)

$(OBJ)/digest.c: FORCE
	@$(call remember,const char rtlbe_source_digest[] = "$(DIGEST)";)

$(OBJ)/digest.o: $(OBJ)/digest.c $(OBJ)/flags
	$(CC) $(CODE_FLAGS) -c -o $@ $<

$(OBJ)/linked-objects: FORCE
	@$(call remember,$(OBJECTS))

$(OBJ)/flags: FORCE | $(AFTER_DEPS)
	@command -v $(CXX) >/dev/null || $(call missing,$(CXX),g++)
	@command -v $(firstword $(TARGET_CC)) >/dev/null || \
	    $(call missing,$(TARGET_CC),gcc$(TOOLCHAIN_SUFFIX))
	@packaging/check-compiler '$(TARGET_CC)' $(SUPPORTED_GCC)
	@test -f $(PLUGIN_INCLUDE)/gcc-plugin.h || \
	    $(call missing,gcc-plugin.h for $(TARGET_CC),$(call header_package,$(TARGET_CC)))
	@echo '#include <gmp.h>' | $(CC) -E - >/dev/null 2>&1 || $(call missing,gmp.h,libgmp-dev)
	@/usr/bin/python3 -c 'import elftools' 2>/dev/null || $(call missing,pyelftools,python3-pyelftools)
	@$(call remember,$(CC) $(CXX) $(CORE_FLAGS) $(ADAPTER_FLAGS) $(CODE_FLAGS) \
	    $(shell $(TARGET_CC) -v 2>&1 | cksum))

$(OBJ)/%.c.o: %.c $(OBJ)/flags
	@mkdir -p $(@D)
	$(CC) $(CORE_FLAGS) $(CODE_FLAGS) -MMD -MP -c -o $@ $<

$(OBJ)/%.cc.o: %.cc $(PRECOMPILED)
	@mkdir -p $(@D)
	$(CXX) -I$(OBJ) $(ADAPTER_FLAGS) $(CODE_FLAGS) -MMD -MP -c -o $@ $<

$(PRECOMPILED): plugin/gcc/gcc.h $(OBJ)/flags
	@mkdir -p $(@D)
	@ln -sf $(abspath $<) $(@D)
	$(CXX) $(ADAPTER_FLAGS) $(CODE_FLAGS) -MMD -MP -x c++-header -o $@ $<

# The plugin with the faults that tests seed.  Each symbol __wrap_NAME takes the calls of NAME.

FAULTY_PLUGIN := $(BUILD)/faulty/rtlbe.so
FAULT_OBJECTS := $(patsubst %,$(OBJ)/%.o,$(wildcard testsuite/faults/*.cc))

$(OBJ)/faulty.so: $(OBJECTS) $(FAULT_OBJECTS) $(OBJ)/linked-objects scripts/weaken-imports
	$(CC) -g -shared -o $@ $(OBJECTS) $(FAULT_OBJECTS) -Wl,--as-needed -lm \
	    $$(nm $(FAULT_OBJECTS) | sed -n 's/.* [TDR] __wrap_/-Wl,--wrap=/p')
	scripts/weaken-imports $@ $$($(TARGET_CC) -print-prog-name=cc1)

# Link-time optimisation would go round the wrappers.
$(FAULTY_PLUGIN): FORCE | $(AFTER_DEPS) $(PLUGIN)
	@$(MAKE) -s OPTIMIZE=-O0 copy-faulty-plugin

copy-faulty-plugin: $(OBJ)/faulty.so
	@cmp -s $< $(FAULTY_PLUGIN) || install -D $< $(FAULTY_PLUGIN)

# Unit tests: each testsuite/unit/NAME.c is a program, linked with the core and unit/support.

UNIT := $(BUILD)/unit
UNIT_FLAGS := $(CORE_FLAGS) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
UNIT_SOURCES := $(wildcard testsuite/unit/*.c)
UNIT_SHARED := $(patsubst %,$(UNIT)/%.o,$(CORE_SOURCES) $(wildcard testsuite/unit/support/*.c))
UNIT_CHOSEN := $(filter $(addsuffix %,$(TESTS)),$(UNIT_SOURCES))

$(UNIT)/flags: FORCE | $(AFTER_DEPS)
	@echo '#include <cmocka_pbc.h>' | $(CC) -E - >/dev/null 2>&1 || \
	    $(call missing,cmocka,libcmocka-dev)
	@$(call remember,$(CC) $(UNIT_FLAGS) $(UNIT_SHARED))

$(UNIT)/%.c.o: %.c | $(UNIT)/flags
	@mkdir -p $(@D)
	$(CC) $(UNIT_FLAGS) -MMD -MP -c -o $@ $<

$(UNIT)/libcore.a: $(UNIT_SHARED) $(UNIT)/flags
	@rm -f $@
	@$(AR) qcs $@ $(UNIT_SHARED)

$(UNIT_SOURCES:testsuite/unit/%.c=$(UNIT)/%): $(UNIT)/%: $(UNIT)/testsuite/unit/%.c.o $(UNIT)/libcore.a
	$(CC) $(UNIT_FLAGS) -o $@ $^ -lcmocka -lm

# Commands

TOOL := PYTHONPATH=$(CURDIR)/scripts testsuite/tools

help: ## list the targets and the variables
	@echo 'Targets:'
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/  \1\t\2/p' Makefile packaging/*.mk | expand -t 14
	@echo 'Variables:'
	@sed -n 's/^\([A-Z_]*\) ?=.*#: \(.*\)/  \1\t\2/p' Makefile | expand -t 14

deps: ## install the Debian packages that everything here needs
	@packaging/install-packages $(BUILD_PACKAGES) $(DEMO_PACKAGES) $(if $(FOR_TESTS),$(TEST_PACKAGES))
	@packaging/install-packages $(call header_package,$(USUAL_CC)$(GCC_SUFFIX)) \
	    $(if $(FOR_TESTS),$(SOURCE_PACKAGE))

demo: $(PLUGIN) ## compile a JavaScript engine with the plugin, run it, and make its report
	@scripts/corpus --show --programs duktape --flags=-O2 --plugin 'strict stats record'
	@echo
	@scripts/rtlbe-report $(BUILD)/programs/duktape-O2-rtlbe-strict-stats-record -o $(BUILD)/report

check: $(UNIT_CHOSEN:testsuite/unit/%.c=$(UNIT)/%) \
    $(if $(filter-out testsuite/unit%,$(TESTS)),$(PLUGIN) $(FAULTY_PLUGIN)) ## run the tests
	@$(TOOL)/check $(ARGS) $(TESTS)

check-conventions: $(PLUGIN) ## call random signatures from our code to Clang's and back
	@$(TOOL)/check-conventions $(ARGS)

check-tail-calls: $(PLUGIN) ## run marked calls between random signatures a million deep
	@$(TOOL)/check-tail-calls $(ARGS)

check-debug: $(PLUGIN) ## compare the corpus's debug information with stock GCC's
	@$(TOOL)/check-debug $(ARGS)

check-gcc: $(PLUGIN) ## run GCC's own suites and list the failures that stock GCC does not have
	@$(TOOL)/check-gcc $(ARGS)

fuzz: $(PLUGIN) ## run random programs against their oracles
	@$(TOOL)/fuzz $(ARGS)

bench: $(PLUGIN) ## measure compile time, memory and code quality against stock GCC
	@scripts/bench $(ARGS)

format: ## format the C, C++ and Python sources
	@testsuite/tools/lint --format

lint: $(OBJ)/flags ## run the linters and the type checker, as CI does
	@CORE_FLAGS='$(CORE_FLAGS)' ADAPTER_FLAGS='$(ADAPTER_FLAGS)' testsuite/tools/lint $(ARGS)

clean: ## remove everything that was built
	rm -rf $(BUILD) rtlbe*.so

include $(wildcard packaging/*.mk)
-include $(OBJECTS:.o=.d) $(FAULT_OBJECTS:.o=.d) $(PRECOMPILED:.gch=.d) $(UNIT_SHARED:.o=.d) $(UNIT_SOURCES:%=$(UNIT)/%.d)
