#include "gcc/gcc.h"
#include "context.h"
#include "dump-context.h"
#include "pass_manager.h"

#include <dirent.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "gcc/internals/internals.h"
#include "gcc/shadow/process.h"
#include "gcc/shadow.h"

/* A shadow run that has used this much more processor time than the real one is taken to be in an
   endless loop.  Healthy ones, verifiers included, stay far below.  */
enum { PATIENCE_FACTOR = 20, PATIENCE_SECONDS = 10 };

static struct {
    run_result *own;
    void (*start_file)(void); /* The target's hook, which ours stands in front of.  */
    run_status *status;
    FILE *mailbox; /* A file in memory that the shadow process writes its result to.  */
    pid_t child;
    bool is_child;
} process;

bool in_shadow_process(void)
{
    return process.is_child;
}

template <typename T> static void send(const vec<T> &items)
{
    unsigned count = items.length();
    fwrite(&count, sizeof count, 1, process.mailbox);
    fwrite(items.address(), sizeof(T), count, process.mailbox);
}

template <typename T> static bool receive(vec<T> *items)
{
    unsigned count;
    if (fread(&count, sizeof count, 1, process.mailbox) != 1)
        return false;
    items->safe_grow(count, true);
    items->truncate(fread(items->address(), sizeof(T), count, process.mailbox));
    return items->length() == count;
}

/* Skips GCC's own ending, which would write and delete the real run's files.  */
[[noreturn]] static void send_result_and_exit(void)
{
    send(*process.own->functions);
    send(process.own->text);
    send(own_notebook.functions);
    send(own_notebook.remarks);
    send(own_notebook.problems);
    fflush(process.mailbox);
    _exit(0);
}

static ssize_t write_assembly(void *file, const char *bytes, size_t count)
{
    vec<char> *text = &process.own->text;
    text->safe_grow(text->length() + count);
    memcpy(text->end() - count, bytes, count);
    return process.is_child ? count : fwrite(bytes, 1, count, (FILE *)file);
}

static int close_assembly(void *file)
{
    if (!process.is_child)
        return fclose((FILE *)file);
    g->get_passes()->finish_optimization_passes(); /* Completes any graph dumps.  */
    process.status->complete = true;
    send_result_and_exit();
}

static void start_file(void)
{
    remove_old_side_file(".rtlbe.s");
    asm_out_file =
        fopencookie(asm_out_file, "w", {nullptr, write_assembly, nullptr, close_assembly});
    process.start_file();
}

void process_capture_assembly(run_result *own)
{
    process.own = own;
    process.start_file = targetm.asm_out.file_start;
    targetm.asm_out.file_start = start_file;
}

/* Ends the shadow process at its first error.  GCC turns a crash into one.  */
static void exit_at_error(const char *message)
{
    snprintf(process.status->failure, sizeof process.status->failure, "%s%s%s%s",
             current_pass ? "during " : "", current_pass ? current_pass->name : "",
             current_pass ? ": " : "", message);
    send_result_and_exit();
}

/* A descriptor for the shadow process to use in place of FD: one with a position of its own if FD
   reads a file, and otherwise one that leads nowhere.  */
static int open_stand_in(int fd)
{
    off_t position = lseek(fd, 0, SEEK_CUR);
    if (position < 0 || (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY)
        return open("/dev/null", O_RDWR);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    int stand_in = open(path, O_RDONLY);
    if (stand_in >= 0)
        lseek(stand_in, position, SEEK_SET);
    return stand_in;
}

static bool list_descriptors(vec<int> *fds)
{
    DIR *listing = opendir("/proc/self/fd");
    if (!listing)
        return false;
    while (const dirent *entry = readdir(listing))
        if (int fd = strtol(entry->d_name, nullptr, 10);
            ISDIGIT(*entry->d_name) && fd != dirfd(listing))
            fds->safe_push(fd);
    closedir(listing);
    return true;
}

static void become_shadow(void)
{
    process.is_child = true;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    intercept_errors(exit_at_error);
    /* These two files are opened by name later on.  */
    flag_dump_final_insns = nullptr;
    dump_context::get().set_json_writer(nullptr);
}

static bool open_channels(void)
{
    void *page = mmap(nullptr, sizeof(run_status), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    process.status = page == MAP_FAILED ? nullptr : (run_status *)page;
    process.mailbox = fdopen(memfd_create("rtlbe", MFD_CLOEXEC), "w+");
    return process.status && process.mailbox;
}

run_status *process_fork(void)
{
    /* The stand-ins are opened first, while no position can move.  */
    auto_vec<int> fds, stand_ins;
    if (!list_descriptors(&fds) || !open_channels())
        return nullptr;
    for (int fd : fds)
        stand_ins.safe_push(open_stand_in(fd));
    process.child = stand_ins.contains(-1) ? -1 : fork();
    int cause = errno;
    for (unsigned i = 0; i < fds.length(); i++) {
        if (process.child == 0)
            dup2(stand_ins[i], fds[i]);
        close(stand_ins[i]);
    }
    if (process.child == 0)
        become_shadow();
    errno = cause;
    return process.child < 0 ? nullptr : process.status;
}

/* The signal that ended the shadow process, or 0.  */
static int wait_for_child(void)
{
    int status = 0;
    while (waitpid(process.child, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

void process_collect(run_result *result)
{
    rlim_t seconds = PATIENCE_SECONDS + PATIENCE_FACTOR * clock() / CLOCKS_PER_SEC;
    rlimit patience = {seconds, seconds + 1};
    prlimit(process.child, RLIMIT_CPU, &patience, nullptr);
    int signal = wait_for_child();

    rewind(process.mailbox);
    run_status *status = process.status;
    status->complete &= receive(result->functions) && receive(&result->text) &&
                        receive(&result->notes.functions) && receive(&result->notes.remarks) &&
                        receive(&result->notes.problems);
    if (!status->complete && !status->failure[0])
        snprintf(status->failure, sizeof status->failure, "%s",
                 signal ? strsignal(signal) : "it ended without a result");
}

void process_abandon(void)
{
    kill(process.child, SIGKILL);
    wait_for_child();
}
