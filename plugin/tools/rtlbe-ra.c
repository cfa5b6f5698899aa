/* rtlbe-ra: solves, checks, scores and bounds allocation problems, with no compiler.  */
/* NOLINTNEXTLINE: the name is the C library's.  */
#define _GNU_SOURCE

#include <errno.h>
#include <fnmatch.h>
#include <getopt.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/check/answer.h"
#include "core/ra/allocate.h"
#include "core/ra/model/score.h"
#include "core/ra/model/text.h"
#include "core/support/format.h"
#include "tools/bound/relaxation.h"

enum { EXIT_WRONG = 1, EXIT_TROUBLE = 2 };
enum { DEFAULT_SECONDS = 10, MOST_SECONDS = 1000000 };
enum { DEFAULT_VARIABLES = 30000, MOST_VARIABLES = 10000000 };

static const char usage[] =
    "usage: rtlbe-ra COMMAND [OPTION...] FILE...\n"
    "\n"
    "Reads the allocation problems and answers that -fplugin-arg-rtlbe-problems writes, and "
    "prints\n"
    "a line for each function.  A later answer replaces an earlier one.  FILE may be -.\n"
    "\n"
    "commands:\n"
    "  solve  allocate, and print the score\n"
    "  check  prove the answer right\n"
    "  score  check the answer, and print its score\n"
    "  bound  print a score that no answer can beat (needs cbc)\n"
    "\n"
    "options:\n"
    "  --function=GLOB  only the functions of that name\n"
    "  --alloc=WHICH    solve: fast, best (the default), or the path of a shared library\n"
    "  --verify         solve: check fast and best too; a library is always checked\n"
    "  --dump           solve: show each phase and decision on standard error\n"
    "  --answers=FILE   solve: write the answers there\n"
    "  --parts          solve, score: print what the score is made of\n"
    "  --seconds=N      bound: the solver's time for each function (10)\n"
    "  --variables=N    bound: thin the integer program to this size (30000)\n"
    "  --program=FILE   bound: write the last function's integer program there, in LP format\n"
    "\n"
    "The exit status is 1 if an answer is wrong or missing, and 2 for any other trouble.\n";

/* A file that is written only once all is well.  */
typedef struct output {
    const char *path;
    FILE *stream;
    char *text;
    size_t size;
} output;

typedef struct session {
    const char *command, *glob, *library;
    ra_request request;
    bool parts;
    unsigned seconds, variables;
    output out;
    arena lasting, scratch; /* The second is reset after each function.  */
} session;

__attribute__((format(printf, 1, 2))) static _Noreturn void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("rtlbe-ra: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_TROUBLE);
}

/* Files.  */

/* Of a file that is too large, only enough is read to show that.  The text is never freed.  */
static void read_file(session *s, const char *path, ra_workbook *book)
{
    FILE *in = strcmp(path, "-") ? fopen(path, "rb") : stdin;
    char *text = ARENA_RAW(&s->lasting, char, BUFSIZ);
    size_t size = 0;
    for (size_t room = BUFSIZ; in && size <= RA_MAX_TEXT_BYTES && !feof(in) && !ferror(in);) {
        if (size == room) {
            room = 8 * room < RA_MAX_TEXT_BYTES ? 8 * room : RA_MAX_TEXT_BYTES + 1;
            text = memcpy(ARENA_RAW(&s->lasting, char, room), text, size);
        }
        size += fread(text + size, 1, room - size, in);
    }
    if (!in || ferror(in))
        die("cannot read %s: %s", path, strerror(errno));
    if (in != stdin)
        fclose(in);
    const char *fault = ra_read_text(book, path, text, size, &s->lasting);
    if (fault) {
        fprintf(stderr, "%s\n", fault);
        exit(EXIT_TROUBLE);
    }
}

/* Drops whatever was written before.  */
static FILE *restart_output(output *out)
{
    if (out->stream) {
        fclose(out->stream);
        free(out->text);
    }
    out->stream = open_memstream(&out->text, &out->size);
    if (!out->stream)
        die("cannot write %s: %s", out->path, strerror(errno));
    return out->stream;
}

static bool write_text(const char *path, const output *out)
{
    FILE *file = fopen(path, "w");
    bool whole = file && fwrite(out->text, 1, out->size, file) == out->size;
    return file && !fclose(file) && whole;
}

/* A device or a pipe is written in place.  A file is replaced whole, or not at all.  */
static void commit_output(output *out, arena *pool)
{
    struct stat facts;
    bool is_stream = !stat(out->path, &facts) && !S_ISREG(facts.st_mode);
    char resolved[PATH_MAX];
    const char *final = realpath(out->path, resolved) ? resolved : out->path;
    const char *partial = arena_printf(pool, "%.*s.rtlbe-%d.partial",
                                       (int)(basename(final) - final), final, getpid());
    if (!fclose(out->stream) && (is_stream ? write_text(out->path, out)
                                           : write_text(partial, out) && !rename(partial, final)))
        return;
    int cause = errno;
    unlink(partial);
    die("cannot write %s: %s", out->path, strerror(cause));
}

static void refuse_to_overwrite(const output *out, const char *input)
{
    struct stat written, read;
    if (out->path && input && !stat(out->path, &written) && S_ISREG(written.st_mode) &&
        !(strcmp(input, "-") ? stat(input, &read) : fstat(STDIN_FILENO, &read)) &&
        written.st_dev == read.st_dev && written.st_ino == read.st_ino)
        die("%s is an input, and would be overwritten", out->path);
}

/* Reports.  */

/* Gives false, for the commands to pass on.  */
static bool report(const ra_exercise *e, ra_source where, insn_id insn, value_id value,
                   const char *message)
{
    fflush(stdout);
    fprintf(stderr, "%s:%u: error: in '", where.file, where.line);
    ra_write_name(stderr, e->problem.name);
    fputc('\'', stderr);
    if (insn != NO_ID)
        fprintf(stderr, ", at instruction %u", insn);
    if (value != NO_ID && value >= RA_REGS)
        fprintf(stderr, ", for %%%s", e->problem.value_names[value]);
    else if (value != NO_ID)
        fprintf(stderr, ", for %c%u", "xvp"[value / RA_BANK_SIZE], value % RA_BANK_SIZE);
    fprintf(stderr, ": %s\n", message);
    return false;
}

static void print_score(session *s, const ra_exercise *e, const ra_answer *answer)
{
    ra_score score = ra_score_answer(&e->problem, answer, &s->scratch);
    ra_write_name(stdout, e->problem.name);
    printf(" %.3f", score.total);
    if (s->parts)
        printf(" moves %.3f loads %.3f stores %.3f remats %.3f saves %.3f penalties %.3f",
               score.moves, score.loads, score.stores, score.remats, score.saves, score.penalties);
    putchar('\n');
}

/* The commands.  Each does one function, and gives false once it has reported a fault.  */

static bool solve(session *s, const ra_exercise *e)
{
    ra_allocation done = ra_allocate(&e->problem, &s->request, &s->scratch);
    if (done.fault)
        return report(e, e->source, done.faulty_insn, done.faulty_value, done.fault);
    if (done.answer.impossible != NO_ID)
        return report(e, e->source, done.answer.impossible, NO_ID,
                      "the allocator finds no registers for all of its operands");
    if (s->out.stream)
        ra_write_answer(s->out.stream, &e->problem, &done.answer, &s->scratch);
    print_score(s, e, &done.answer);
    return true;
}

static bool has_right_answer(session *s, const ra_exercise *e)
{
    if (!e->answer)
        return report(e, e->source, NO_ID, NO_ID, "no answer is given");
    insn_id insn;
    value_id value;
    const char *fault = check_answer(&e->problem, e->answer, &insn, &value, &s->scratch);
    return !fault || report(e, e->answer_source, insn, value, fault);
}

static bool check(session *s, const ra_exercise *e)
{
    if (!has_right_answer(s, e))
        return false;
    ra_write_name(stdout, e->problem.name);
    puts(" ok");
    return true;
}

static bool score(session *s, const ra_exercise *e)
{
    if (!has_right_answer(s, e))
        return false;
    print_score(s, e, e->answer);
    return true;
}

static bool bound(session *s, const ra_exercise *e)
{
    bound_model model = bound_relax(&e->problem, s->variables, &s->scratch);
    if (s->out.path)
        program_write(&model.program, restart_output(&s->out));
    program_solution solution = program_solve(&model.program, s->seconds);
    if (solution.fault)
        die("%s", solution.fault);
    if (solution.is_infeasible)
        return report(e, e->source, NO_ID, NO_ID, "the problem has no answer");
    ra_write_name(stdout, e->problem.name);
    printf(" %.3f %s\n", solution.least,
           !solution.is_optimal ? "stopped"
           : model.is_thinned   ? "thinned"
                                : "solved");
    fflush(stdout);
    return true;
}

typedef bool command(session *s, const ra_exercise *e);

/* Options.  */

static command *find_command(const char *name)
{
    static const struct {
        const char *name;
        command *run;
    } commands[] = {{"solve", solve}, {"check", check}, {"score", score}, {"bound", bound}};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (!strcmp(name, commands[i].name))
            return commands[i].run;
    die("there is no command '%s'; there are solve, check, score and bound", name);
}

static const ra_allocator *find_allocator(session *s, const char *name)
{
    if (!strcmp(name, "fast") || !strcmp(name, "best"))
        return *name == 'f' ? &ra_fast : &ra_best;
    if (!strchr(name, '/'))
        die("--alloc takes fast, best or a path with a slash in it, such as ./%s", name);
    const char *fault = NULL;
    const ra_allocator *allocator = ra_load_allocator(name, &fault, &s->lasting);
    if (!allocator)
        die("cannot load the allocator: %s", fault);
    s->request.check = check_answer;
    s->library = name;
    return allocator;
}

static unsigned read_count(const char *option, const char *text, long most)
{
    char *end;
    long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > most)
        die("--%s takes a whole number from 1 to %ld, not '%s'", option, most, text);
    return (unsigned)count;
}

static const struct option options[] = {{"function", required_argument, NULL, 'f'},
                                        {"alloc", required_argument, NULL, 'a'},
                                        {"verify", no_argument, NULL, 'v'},
                                        {"dump", no_argument, NULL, 'd'},
                                        {"answers", required_argument, NULL, 'o'},
                                        {"parts", no_argument, NULL, 'p'},
                                        {"seconds", required_argument, NULL, 's'},
                                        {"variables", required_argument, NULL, 'n'},
                                        {"program", required_argument, NULL, 'l'},
                                        {"help", no_argument, NULL, 'h'},
                                        {0}};

static void take_option(session *s, command *run, const struct option *option)
{
    const char *fitting = run == solve   ? "favdop"
                          : run == bound ? "fsnl"
                          : run == score ? "fp"
                                         : "f";
    if (!strchr(fitting, option->val))
        die("%s does not take --%s", s->command, option->name);
    switch (option->val) {
    case 'f':
        s->glob = optarg;
        break;
    case 'a':
        s->request.allocator = find_allocator(s, optarg);
        break;
    case 'v':
        s->request.verify = true;
        s->request.check = check_answer;
        break;
    case 'd':
        s->request.dump = stderr;
        break;
    case 'p':
        s->parts = true;
        break;
    case 's':
        s->seconds = read_count(option->name, optarg, MOST_SECONDS);
        break;
    case 'n':
        s->variables = read_count(option->name, optarg, MOST_VARIABLES);
        break;
    default:
        s->out.path = optarg;
    }
}

static _Noreturn void show_help(void)
{
    fputs(usage, stdout);
    exit(EXIT_SUCCESS);
}

/* Leaves optind at the first file.  */
static command *read_options(session *s, int argc, char **argv)
{
    if (argc < 2) {
        fputs(usage, stderr);
        exit(EXIT_TROUBLE);
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"))
        show_help();
    command *run = find_command(s->command = argv[1]);
    optind = 2;
    for (int letter, index; (letter = getopt_long(argc, argv, "h", options, &index)) != -1;) {
        if (letter == '?')
            exit(EXIT_TROUBLE);
        if (letter == 'h')
            show_help();
        take_option(s, run, &options[index]);
    }
    if (optind == argc)
        die("%s needs a file", s->command);
    return run;
}

int main(int argc, char **argv)
{
    static session s = {.glob = "*",
                        .request.allocator = &ra_best,
                        .seconds = DEFAULT_SECONDS,
                        .variables = DEFAULT_VARIABLES};
    command *run = read_options(&s, argc, argv);
    ra_workbook book = {0};
    refuse_to_overwrite(&s.out, s.library);
    for (int i = optind; i < argc; i++) {
        refuse_to_overwrite(&s.out, argv[i]);
        read_file(&s, argv[i], &book);
    }
    if (run == solve && s.out.path)
        ra_write_header(restart_output(&s.out));

    bool all_right = true, any = !strcmp(s.glob, "*");
    VEC_EACH (e, book.exercises)
        if (!strcmp(s.glob, e->problem.name) || !fnmatch(s.glob, e->problem.name, 0)) {
            any = true;
            all_right &= run(&s, e);
            arena_reset(&s.scratch);
        }
    if (!any)
        die("no function's name matches '%s'", s.glob);
    if (run == solve && s.out.stream)
        ra_write_trailer(s.out.stream);
    if (fflush(stdout) || ferror(stdout))
        die("cannot write the results: %s", strerror(errno));
    if (all_right && s.out.stream)
        commit_output(&s.out, &s.scratch);
    return all_right ? EXIT_SUCCESS : EXIT_WRONG;
}
