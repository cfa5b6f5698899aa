#include "gcc/gcc.h"
#include "context.h"

#include "gcc/internals/internals.h"

static dump_file_info *dump_numbered(int number)
{
    return g->get_dumps()->get_dump_file_info(number);
}

bool is_dumped(const opt_pass *pass)
{
    return pass->static_pass_number > 0 && dump_numbered(pass->static_pass_number)->pstate;
}

void enable_dump(const opt_pass *pass, const char *flags)
{
    g->get_dumps()->dump_switch_p(ACONCAT(("rtl-", pass->name, flags, nullptr)));
}

void keep_only_dumps(const vec<int> &kept)
{
    for (int number = TDI_none + 1; dump_file_info *dump = dump_numbered(number); number++) {
        dump->alt_state = 0;
        dump->graph_dump_initialized = false;
        if (!kept.contains(number))
            dump->pstate = 0;
    }
}

bool wants_missed_remarks(const opt_pass *pass)
{
    return dump_numbered(pass->static_pass_number)->alt_flags & MSG_MISSED_OPTIMIZATION;
}

void write_as_remarks(int number, const vec<char> &text)
{
    dump_numbered(number)->pstate = 0;
    g->get_dumps()->dump_start(number, nullptr);
    if (FILE *stream = dump_numbered(number)->alt_stream)
        fwrite(text.address(), 1, text.length(), stream);
    g->get_dumps()->dump_finish(number);
}
