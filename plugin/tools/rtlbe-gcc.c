/* rtlbe-gcc and rtlbe-g++: the compiler, with the plugin loaded.  Links give them its usual names.

   This is a program and no script, because it runs for every compile and because icecream will pack
   nothing else.  install-compilers defines what it was installed with.  */
#define _GNU_SOURCE

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LOAD "-fplugin="

/* ccache knows a compiler by its file, so the file changes whenever the plugin does.  */
__attribute__((used)) static const char plugin_digest[] = PLUGIN_DIGEST;

/* An installation under DESTDIR, or one that was moved whole, has its plugin in the same place
   relative to this program.  */
static const char *find_plugin(const char *self)
{
    char *nearby;
    if (!self || asprintf(&nearby, "%s/%s", dirname(strdupa(self)), PLUGIN_FROM_HERE) < 0)
        return PLUGIN;
    const char *found = realpath(nearby, NULL);
    free(nearby);
    return found ? found : PLUGIN;
}

/* GCC refuses two paths for one plugin, so a command that names its own gets that one.  */
static bool loads_rtlbe(char **arguments)
{
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, LOAD, strlen(LOAD)) != 0)
            continue;
        const char *slash = strrchr(*arguments, '/');
        const char *name = slash ? slash + 1 : *arguments + strlen(LOAD);
        if (!strcmp(name, "rtlbe") || !strcmp(name, "rtlbe.so"))
            return true;
    }
    return false;
}

/* Under one of the compiler's usual names, this program hides the next of that name on PATH.  If
   that one is ccache, this gives its path, and otherwise null.  */
static const char *hidden_ccache(const char *self, const char *called)
{
    const char *slash = strrchr(called, '/'), *name = slash ? slash + 1 : called;
    char *path = self && strcmp(name, NAME) != 0 ? getenv("PATH") : NULL;
    bool has_passed_self = false;
    for (size_t length = 0; path && *path; path += length + (path[length] == ':')) {
        char candidate[PATH_MAX];
        static char program[PATH_MAX];
        length = strcspn(path, ":");
        snprintf(candidate, sizeof candidate, "%.*s/%s", (int)length, path, name);
        if (!realpath(candidate, program))
            continue;
        if (!strcmp(program, self))
            has_passed_self = true;
        else if (has_passed_self)
            return strcmp(strrchr(program, '/'), "/ccache") ? NULL : program;
    }
    return NULL;
}

static int fail(const char *what, const char *path)
{
    fprintf(stderr,
            "%s: error: cannot %s %s: %s\n"
            "%s: note: install rtlbe again; under icecream, set ICECC_EXTRAFILES to what "
            "'rtlbe-gcc --rtlbe-files' prints\n",
            NAME, what, path, strerror(errno), NAME);
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    char own_path[PATH_MAX];
    const char *self = realpath("/proc/self/exe", own_path);
    const char *plugin = find_plugin(self), *ccache = hidden_ccache(self, argv[0]);
    const char *only_argument = argc == 2 ? argv[1] : "";
    if (!strcmp(only_argument, "--rtlbe-files"))
        return printf("%s:%s\n", COMPILERS, plugin) < 0;

    /* icecream packs the program that a lone -v names.  If that were the compiler behind this one,
       its servers would leave the plugin out and say nothing.  */
    const char *command[argc + 3];
    int count = 0;
    if (ccache)
        command[count++] = ccache;
    command[count++] = ccache || strcmp(only_argument, "-v") ? COMPILER : argv[0];

    char load[sizeof LOAD + strlen(plugin)];
    snprintf(load, sizeof load, LOAD "%s", plugin);
    if (!loads_rtlbe(argv)) {
        if (access(plugin, R_OK) != 0)
            return fail("read", plugin);
        command[count++] = load;
    }
    memcpy(command + count, argv + 1, argc * sizeof *argv);
    const char *program = ccache ? ccache : COMPILER;
    execv(program, (char **)command);
    return fail("run", program);
}
