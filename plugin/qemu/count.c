/* A plugin for QEMU's user mode that counts how often each translated block runs.

   With the argument period=N it also samples them.  out=DIRECTORY says where it keeps these files:

       blocks         a `struct catalogue`: where in which file each block lies
       tally-XXXXXX   a `struct tally`, from one thread at a time

   They are sparse and mapped into memory, so they are whole however the program ends.  `blocks` is
   locked for as long as any process has it mapped.
   scripts/rtlbe/compare/counter.py reads them.  */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "interface.h"
#include "sample.h"

enum { MAX_BLOCKS = 1 << 24, MAX_FILES = 1024, PATH_SIZE = 4096, CACHED_MAPPINGS = 32 };

/* Linux's numbers on AArch64.  */
enum { GUEST_CLONE = 220, GUEST_EXECVE = 221, GUEST_MMAP = 222, GUEST_CLONE_THREAD = 0x10000 };

struct block {
    uint64_t offset;
    uint32_t file, instructions;
};

/* One for the program and all the processes that it forks.  */
struct catalogue {
    atomic_uint block_count, file_count;
    atomic_uint executions; /* Calls of execve, after which nothing is counted.  */
    uint32_t has_failed;
    char files[MAX_FILES][PATH_SIZE]; /* Empty for code that comes from no file.  */
    struct block blocks[MAX_BLOCKS];
};

struct tally {
    uint64_t counts[MAX_BLOCKS];
    struct trace trace;
    struct tally *next_spare;
};

struct mapping {
    uintptr_t start, end;
    uint64_t offset;
    uint32_t file;
};

/* QEMU passes no context to most callbacks.  It translates one block at a time.  */
static struct {
    char directory[PATH_SIZE];
    struct catalogue *catalogue;
    uint64_t period; /* Zero if nothing is sampled.  */
    struct tally *first_tally;
    atomic_bool counts_by_call;

    pthread_mutex_t lock;
    struct tally *spare; /* Of threads that have ended.  Guarded by LOCK.  */
    pthread_key_t tally_key;

    struct mapping mappings[CACHED_MAPPINGS];
    unsigned mapping_count;
    atomic_bool mappings_are_stale;
} counter = {.lock = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local struct tally *own_tally __attribute__((tls_model("initial-exec")));

/* QEMU reads this once it has loaded us.  No number suits both QEMU 8 and QEMU 9.  */
int qemu_plugin_version;

__attribute__((constructor)) static void choose_version(void)
{
    qemu_plugin_version = qemu_plugin_register_vcpu_tb_exec_inline ? 1 : 2;
}

static void require(bool holds, const char *problem)
{
    if (holds)
        return;
    fprintf(stderr, "rtlbe's counter: %s\n", problem);
    if (counter.catalogue)
        counter.catalogue->has_failed = true;
    _exit(1);
}

/* SIZE zero bytes at PLACE, or anywhere if that is null, kept in the file FD, which is closed
   because the program shares our descriptors.  */
static void *map_file(int fd, size_t size, void *place)
{
    require(fd >= 0 && ftruncate(fd, (off_t)size) == 0, "cannot make a file for the counts");
    int flags = MAP_SHARED | (place ? MAP_FIXED : 0);
    void *bytes = mmap(place, size, PROT_READ | PROT_WRITE, flags, fd, 0);
    require(bytes != MAP_FAILED, "cannot map a file for the counts");
    posix_madvise(bytes, size, POSIX_MADV_RANDOM); /* Reading ahead would only fill in holes.  */
    close(fd);
    return bytes;
}

static struct tally *new_tally(struct tally *place)
{
    char name[PATH_SIZE + sizeof "/tally-XXXXXX"];
    snprintf(name, sizeof name, "%s/tally-XXXXXX", counter.directory);
    return map_file(mkstemp(name), sizeof *place, place);
}

/* Where a block comes from.  */

static uint32_t file_number(const char *path)
{
    struct catalogue *catalogue = counter.catalogue;
    for (uint32_t file = 0; file < catalogue->file_count && file < MAX_FILES; file++)
        if (strcmp(catalogue->files[file], path) == 0)
            return file;
    uint32_t file = catalogue->file_count++;
    require(file < MAX_FILES, "code ran from too many files");
    snprintf(catalogue->files[file], PATH_SIZE, "%s", path);
    return file;
}

static struct mapping read_mapping(uintptr_t address)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    require(maps, "cannot read /proc/self/maps");
    struct mapping mapping = {0};
    char line[2 * PATH_SIZE], *rest = line;
    while (address < mapping.start || address >= mapping.end) {
        require(fgets(line, sizeof line, maps), "code ran from outside any mapping");
        mapping.start = strtoull(line, &rest, 16);
        mapping.end = strtoull(rest + 1, &rest, 16);
    }
    fclose(maps);
    mapping.offset = strtoull(rest + strlen(" r-xp "), &rest, 16);
    rest[strcspn(rest, "\n")] = '\0';
    mapping.file = file_number(rest + strcspn(rest, "/"));
    return mapping;
}

/* The mapping of QEMU's own that holds ADDRESS.  */
static const struct mapping *find_mapping(uintptr_t address)
{
    if (atomic_exchange(&counter.mappings_are_stale, false) ||
        counter.mapping_count == CACHED_MAPPINGS)
        counter.mapping_count = 0;
    for (unsigned i = 0; i < counter.mapping_count; i++)
        if (counter.mappings[i].start <= address && address < counter.mappings[i].end)
            return &counter.mappings[i];
    counter.mappings[counter.mapping_count] = read_mapping(address);
    return &counter.mappings[counter.mapping_count++];
}

static uint32_t catalogue_block(const struct qemu_plugin_tb *tb)
{
    uintptr_t address = (uintptr_t)qemu_plugin_insn_haddr(qemu_plugin_tb_get_insn(tb, 0));
    const struct mapping *mapping = find_mapping(address);
    uint32_t number = counter.catalogue->block_count++;
    require(number < MAX_BLOCKS, "too many blocks were translated");
    counter.catalogue->blocks[number] = (struct block){address - mapping->start + mapping->offset,
                                                       mapping->file, qemu_plugin_tb_n_insns(tb)};
    return number;
}

/* Counting.  An addition in the translated code is cheapest, but two threads would lose counts by
   it.  So from the second thread on, a call adds to a tally that is the thread's own.  It does so
   from the start when sampling, and under QEMU 9 and later, which cannot add to a mapped file.  */

static struct tally *take_tally(void)
{
    pthread_mutex_lock(&counter.lock);
    struct tally *tally = counter.spare;
    if (tally)
        counter.spare = tally->next_spare;
    pthread_mutex_unlock(&counter.lock);
    if (!tally)
        tally = new_tally(NULL);
    pthread_setspecific(counter.tally_key, tally);
    return tally;
}

static void release_tally(void *ended)
{
    struct tally *tally = ended;
    pthread_mutex_lock(&counter.lock);
    tally->next_spare = counter.spare;
    counter.spare = tally;
    pthread_mutex_unlock(&counter.lock);
}

/* Apart from its caller, so that the usual path there saves no register.  */
__attribute__((noinline, cold)) static void count_first_block(uintptr_t number)
{
    own_tally = take_tally();
    own_tally->counts[number]++;
}

static void count_block(unsigned cpu, void *number)
{
    (void)cpu;
    if (own_tally)
        own_tally->counts[(uintptr_t)number]++;
    else
        count_first_block((uintptr_t)number);
}

static void count_and_sample_block(unsigned cpu, void *number)
{
    count_block(cpu, number);
    sample_block(&own_tally->trace, counter.period, (uintptr_t)number,
                 counter.catalogue->blocks[(uintptr_t)number].instructions);
}

static void instrument_block(uint64_t id, struct qemu_plugin_tb *tb)
{
    (void)id;
    uintptr_t number = catalogue_block(tb);
    void *data = (void *)number; /* NOLINT(performance-no-int-to-ptr) */
    if (counter.counts_by_call)
        qemu_plugin_register_vcpu_tb_exec_cb(tb,
                                             counter.period ? count_and_sample_block : count_block,
                                             QEMU_PLUGIN_CB_NO_REGS, data);
    else
        qemu_plugin_register_vcpu_tb_exec_inline(tb, QEMU_PLUGIN_INLINE_ADD_U64,
                                                 &counter.first_tally->counts[number], 1);
}

/* Parts a new process from its parent's tallies.  The code that it inherits knows their place.  */
static void count_apart(void)
{
    own_tally = new_tally(counter.first_tally);
    counter.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    counter.spare = NULL;
    pthread_setspecific(counter.tally_key, NULL);
}

/* Watching the program.  */

static void register_callbacks(uint64_t id);

static void before_system_call(uint64_t id, unsigned cpu, int64_t number, uint64_t first,
                               uint64_t a2, uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6,
                               uint64_t a7, uint64_t a8)
{
    (void)cpu, (void)a2, (void)a3, (void)a4, (void)a5, (void)a6, (void)a7, (void)a8;
    if (number == GUEST_EXECVE)
        counter.catalogue->executions++;
    /* A reset discards all translated code before this thread goes on.  */
    if (number == GUEST_CLONE && (first & GUEST_CLONE_THREAD) &&
        !atomic_exchange(&counter.counts_by_call, true))
        qemu_plugin_reset(id, register_callbacks);
}

static void after_system_call(uint64_t id, unsigned cpu, int64_t number, int64_t result)
{
    (void)id, (void)cpu, (void)result;
    if (number == GUEST_EXECVE) /* It failed.  */
        counter.catalogue->executions--;
    if (number == GUEST_MMAP)
        counter.mappings_are_stale = true;
}

static void register_callbacks(uint64_t id)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, instrument_block);
    qemu_plugin_register_vcpu_syscall_cb(id, before_system_call);
    qemu_plugin_register_vcpu_syscall_ret_cb(id, after_system_call);
}

static void read_arguments(int argc, char **argv)
{
    const char *usage = "the arguments are out=DIRECTORY and perhaps period=N";
    require(argc == 1 || argc == 2, usage);
    require(strncmp(argv[0], "out=", 4) == 0 && realpath(argv[0] + 4, counter.directory), usage);
    if (argc == 2) {
        require(strncmp(argv[1], "period=", 7) == 0, usage);
        uint64_t period = strtoull(argv[1] + 7, NULL, 10);
        counter.period = period > WINDOW_LENGTH ? period : WINDOW_LENGTH;
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    (void)info;
    read_arguments(argc, argv);
    counter.counts_by_call = counter.period || !qemu_plugin_register_vcpu_tb_exec_inline;
    char name[PATH_SIZE + sizeof "/blocks"];
    snprintf(name, sizeof name, "%s/blocks", counter.directory);
    int fd = open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
    require(fd >= 0 && flock(fd, LOCK_SH) == 0, "cannot make a file for the counts");
    counter.catalogue = map_file(fd, sizeof(struct catalogue), NULL);
    counter.first_tally = new_tally(NULL);
    pthread_key_create(&counter.tally_key, release_tally);
    pthread_atfork(NULL, NULL, count_apart);
    register_callbacks(id);
    return 0;
}
