/* A plugin for QEMU's user mode that writes windows of the executed trace.

   Its arguments are the file, the mean distance between windows, and their length, both in
   instructions: out=FILE,period=N,window=N.  Each line of the file is a block's address and its
   number of instructions.  The program must have one thread.  */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../plugin/qemu/interface.h"

uint64_t qemu_plugin_tb_vaddr(const struct qemu_plugin_tb *tb);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*callback)(uint64_t, void *), void *data);

/* QEMU's blocks have at most 512 instructions.  */
enum { LENGTH_BITS = 10 };

static struct {
    FILE *out;
    uint64_t period, window;
    uint64_t executed, stratum, opens, random;
} sampler;

int qemu_plugin_version = 1;

/* One window falls at random in each period, so that no loop can keep step with them.  */
static void choose_next_window(void)
{
    sampler.random = sampler.random * 6364136223846793005U + 1442695040888963407U;
    sampler.opens = sampler.stratum++ * sampler.period +
                    (sampler.random >> 33) % (sampler.period - sampler.window + 1);
}

static void run_block(unsigned cpu, void *data)
{
    uint64_t block = (uintptr_t)data, length = block & ((1U << LENGTH_BITS) - 1);
    (void)cpu;
    while (sampler.executed >= sampler.opens + sampler.window)
        choose_next_window();
    if (sampler.executed >= sampler.opens)
        fprintf(sampler.out, "%" PRIu64 " %" PRIu64 "\n", block >> LENGTH_BITS, length);
    sampler.executed += length;
}

static void instrument_block(uint64_t id, struct qemu_plugin_tb *tb)
{
    uintptr_t block = qemu_plugin_tb_vaddr(tb) << LENGTH_BITS | qemu_plugin_tb_n_insns(tb);
    void *data = (void *)block; /* NOLINT(performance-no-int-to-ptr) */
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_cb(tb, run_block, QEMU_PLUGIN_CB_NO_REGS, data);
}

static void finish(uint64_t id, void *data)
{
    (void)id, (void)data;
    fclose(sampler.out);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    (void)info;
    if (argc != 3)
        return 1;
    sampler.out = fopen(argv[0] + strlen("out="), "w");
    sampler.period = strtoull(argv[1] + strlen("period="), NULL, 10);
    sampler.window = strtoull(argv[2] + strlen("window="), NULL, 10);
    if (!sampler.out || !sampler.window || sampler.period < sampler.window)
        return 1;
    choose_next_window();
    qemu_plugin_register_vcpu_tb_trans_cb(id, instrument_block);
    qemu_plugin_register_atexit_cb(id, finish, NULL);
    return 0;
}
