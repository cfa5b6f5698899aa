/* Reads a file's header, sections and trailer.  */
#include "core/ra/model/scan.h"

enum { MAX_FUNCTIONS = 1 << 18 };

static ra_name name_of(const char *text)
{
    return (ra_name){text, (uint32_t)strlen(text)};
}

static void read_problem(ra_scanner *s, ra_workbook *book)
{
    if (book->exercises.len == MAX_FUNCTIONS)
        scan_fail(s, "there are more than %d functions", MAX_FUNCTIONS);
    ra_exercise exercise = {.source = s->source, .problem.name = scan_function_name(s)};
    ra_scan_problem(s, &exercise);
    uint32_t name = ra_add_name(&book->names, name_of(exercise.problem.name), s->pool);
    if (name == book->latest.len)
        VEC_PUSH(s->pool, book->latest, NO_ID);
    book->latest.at[name] = book->exercises.len;
    VEC_PUSH(s->pool, book->exercises, exercise);
}

static void read_answer(ra_scanner *s, ra_workbook *book)
{
    const char *name = scan_function_name(s);
    uint32_t id = ra_find_name(&book->names, name_of(name));
    if (id == NO_ID)
        scan_fail(s, "no function '%s' comes before this answer", name);
    ra_exercise *exercise = &book->exercises.at[book->latest.at[id]];
    exercise->answer_source = s->source;
    ra_answer *answer = ARENA_RAW(s->pool, ra_answer, 1);
    *answer = ra_scan_answer(s, &exercise->problem);
    exercise->answer = answer;
}

/* Files may be joined with `cat`, so another may follow.  */
static void read_file(ra_scanner *s, ra_workbook *book)
{
    if (!scan_keyword(s, "rtlbe-ra"))
        scan_expected(s, "the header 'rtlbe-ra 1'");
    uint32_t version = scan_below(s, NO_ID, "a version");
    if (version != RA_TEXT_VERSION)
        scan_fail(s, "the file has version %u, and this rtlbe reads version %d", version,
                  RA_TEXT_VERSION);
    scan_section_line(s);
    while (!scan_keyword(s, "end"))
        if (scan_keyword(s, "function"))
            read_problem(s, book);
        else if (scan_keyword(s, "answer"))
            read_answer(s, book);
        else
            scan_expected(s, "'function', 'answer' or 'end'");
}

static _Noreturn void refuse_size(ra_scanner *s)
{
    s->source.line = 1;
    for (size_t i = 0; i < RA_MAX_TEXT_BYTES; i++)
        s->source.line += s->next_line[i] == '\n';
    scan_fail(s, "the file is larger than %d MiB", RA_MAX_TEXT_BYTES >> 20);
}

static void read_files(ra_scanner *s, ra_workbook *book)
{
    if (s->text_end - s->next_line > RA_MAX_TEXT_BYTES)
        refuse_size(s);
    if (!scan_line(s)) {
        s->source.line = 1;
        scan_fail(s, "the file is empty");
    }
    do
        read_file(s, book);
    while (scan_line(s));
}

const char *ra_read_text(ra_workbook *book, const char *file, const char *text, size_t size,
                         arena *pool)
{
    /* The jump may lose what an automatic variable was given.  */
    ra_scanner *s = ARENA_ZERO(pool, ra_scanner, 1);
    *s = (ra_scanner){pool, {file, 0}, .next_line = text, .text_end = text + size};
    if (!setjmp(s->on_fault))
        read_files(s, book);
    return s->fault;
}
