#include "gcc/gcc.h"
#include "context.h"
#include "pass_manager.h"
#include "plugin.h"

#include <link.h>

#include "gcc/internals/internals.h"

extern "C" {
#include "core/support/format.h"
}

opt_pass *find_pass(opt_pass *start, const char *name)
{
    for (opt_pass *pass = start ? start : g->get_passes()->all_passes; pass; pass = pass->next) {
        if (pass->type == RTL_PASS && pass->name && !strcmp(pass->name, name))
            return pass;
        if (opt_pass *found = pass->sub ? find_pass(pass->sub, name) : nullptr)
            return found;
    }
    return nullptr;
}

opt_pass *splice_pass(opt_pass *pass, opt_pass *predecessor, const opt_pass *sharing)
{
    pass->static_pass_number = sharing ? sharing->static_pass_number : -1;
    pass->next = predecessor->next;
    return predecessor->next = pass;
}

void move_pass_up(opt_pass *pass, opt_pass *predecessor)
{
    opt_pass *before = predecessor;
    while (before->next != pass)
        before = before->next;
    before->next = pass->next;
    pass->next = predecessor->next;
    predecessor->next = pass;
}

bool is_pass_of_gcc(const opt_pass *pass)
{
    auto holds = [](dl_phdr_info *object, size_t, void *table) {
        for (const auto *part = object->dlpi_phdr; part != object->dlpi_phdr + object->dlpi_phnum;
             part++)
            if (part->p_type == PT_LOAD &&
                uintptr_t(table) - object->dlpi_addr - part->p_vaddr < part->p_memsz)
                return 1;
        return -1;
    };
    return dl_iterate_phdr(holds, *(void *const *)pass) == 1;
}

/* The plugins that TABLE lists for EVENT, each after a space.  */
static const char *listeners(const char *table, const char *event, arena *pool)
{
    const char *line = strstr(table, event), *names = line ? strchr(line, '|') + 1 : "";
    return arena_printf(pool, "%.*s", int(strcspn(names, "\n")), names);
}

bool has_onlookers(const char *plugin_name)
{
    char *table = nullptr;
    size_t size;
    FILE *stream = open_memstream(&table, &size);
    if (!stream)
        xmalloc_failed(BUFSIZ);
    dump_active_plugins(stream);
    fclose(stream);
    arena pool = {};
    const char *us = arena_printf(&pool, " %s", plugin_name);
    const char *watchers = listeners(table, "PLUGIN_PASS_EXECUTION", &pool);
    bool watched = (*watchers && strcmp(watchers, us)) ||
                   strcmp(strrchr(listeners(table, "PLUGIN_OVERRIDE_GATE", &pool), ' '), us);
    arena_release(&pool);
    free(table);
    return watched;
}
