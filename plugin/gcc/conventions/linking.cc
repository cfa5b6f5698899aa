/* Keeps the conventions whole where code meets code that was built at another time.  */
#include "gcc/gcc.h"
#include "cgraph.h"

#include "gcc/conventions/attributes.h"
#include "gcc/target/hooks.h"

static struct {
    decltype(targetm.asm_out.file_start) file_start, file_end;
    decltype(targetm.get_pch_validity) get_pch_validity;
    decltype(targetm.pch_valid_p) pch_valid_p;
} stock;

static bool is_used;

void linking_note_use(void)
{
    is_used = true;
}

/* A linker's veneer destroys only x16 and x17, which no convention relies on.  The lazy resolver
   destroys x9 to x15, so these functions are marked to be bound when the program is loaded.  Our
   own calls do not count on that, but those of other compilers do.  */
static void end_file(void)
{
    cgraph_node *node;
    FOR_EACH_FUNCTION(node)
    if (!node->inlined_to && DECL_RTL_SET_P(node->decl) &&
        (TREE_PUBLIC(node->decl) || node->weakref) && convention_of_type(TREE_TYPE(node->decl))) {
        fputs("\t.variant_pcs\t", asm_out_file);
        assemble_name(asm_out_file, XSTR(XEXP(DECL_RTL(node->decl), 0), 0));
        fputc('\n', asm_out_file);
    }
    stubs_write_check();
    stock.file_end();
}

/* Without the argument, LTO's back end would pass over the attributes and lose tail calls in silence.  So an object
   carries a line that assembles only if the compiler has defined this symbol.  */
#define WITNESS ".Lrtlbe_conventions"

static void demand_argument_at_link(void *, void *)
{
    static const char text[] =
        ".ifndef " WITNESS "\n"
        "\t.error \"rtlbe: an object uses preserve_none, preserve_most or musttail, so a link "
        "with -flto needs the plugin and -fplugin-arg-rtlbe-conventions too\"\n"
        "\t.endif";
    if (is_used && flag_generate_lto && !in_lto_p)
        symtab->finalize_toplevel_asm(build_string(sizeof text, text));
}

static void start_file(void)
{
    stock.file_start();
    if (in_lto_p || flag_generate_lto)
        fputs("\t.set\t" WITNESS ", 1\n", asm_out_file);
}

/* A precompiled header has decided what __has_attribute says.  With this bit turned in the settings
   that it stores, it is valid exactly where the argument is the same.  */
constexpr char PCH_MARK = 0x40;

static void *describe_settings(size_t *size)
{
    char *settings = (char *)stock.get_pch_validity(size);
    settings[0] ^= PCH_MARK;
    return settings;
}

static const char *compare_settings(const void *stored, size_t size)
{
    char *settings = (char *)memcpy(alloca(size), stored, size);
    if (!(settings[0] & PCH_MARK))
        return "created without -fplugin-arg-rtlbe-conventions";
    settings[0] ^= PCH_MARK;
    linking_note_use();
    return stock.pch_valid_p(settings, size);
}

void linking_install(const char *plugin_name)
{
    stubs_install();
    stock.file_start = replace_hook(targetm.asm_out.file_start, start_file);
    stock.file_end = replace_hook(targetm.asm_out.file_end, end_file);
    stock.get_pch_validity = replace_hook(targetm.get_pch_validity, describe_settings);
    stock.pch_valid_p = replace_hook(targetm.pch_valid_p, compare_settings);
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, demand_argument_at_link, nullptr);
}
