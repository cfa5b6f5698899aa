# Builds rtlbe.so for the compiler named by TARGET_CC.

TARGET_CC ?= $(if $(filter aarch64,$(shell uname -m)),gcc,aarch64-linux-gnu-gcc)
OPTIMIZE ?= -O2 -flto
BUILD ?= build

PLUGIN_INCLUDE = $(shell $(TARGET_CC) -print-file-name=plugin)/include
COMMON_FLAGS = $(OPTIMIZE) -g -fPIC -fvisibility=hidden -Wall -Wextra -Werror -MMD -Iplugin

CORE_SOURCES := $(wildcard plugin/core/*/*.c)
ADAPTER_SOURCES := $(wildcard plugin/gcc/*.cc plugin/gcc/*/*.cc)
OBJECTS := $(patsubst %,$(BUILD)/%.o,$(CORE_SOURCES) $(ADAPTER_SOURCES))

rtlbe.so: $(OBJECTS)
	$(CXX) $(OPTIMIZE) -g -shared -o $@ $^

$(BUILD)/%.c.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=c11 $(COMMON_FLAGS) -c -o $@ $<

$(BUILD)/%.cc.o: %.cc
	@mkdir -p $(@D)
	$(CXX) -std=gnu++17 -fno-rtti -fno-exceptions $(COMMON_FLAGS) -isystem $(PLUGIN_INCLUDE) -c -o $@ $<

-include $(OBJECTS:.o=.d)
