/* Decides where an instruction may be written as a number, `.inst 0xb9401fe0'.  That is only for a
   file that goes straight to the assembler, and the object is the same as from the text.  */
#include "gcc/gcc.h"
#include "cgraph.h"

#include "gcc/internals/internals.h"
#include "gcc/final/final.h"
#include "gcc/options.h"

/* The user's assembly can define macros, which could give any mnemonic another meaning.  */
static bool may_have_macros;

/* -B and -wrapper may bring an assembler
   that reads the text for its own ends, and -Wa may ask for a listing.  */
static bool only_the_assembler_reads(void)
{
    for (const char *option : {"-S'", "-save-temps", "-B", "-wrapper", "-specs"})
        if (driver_has(option))
            return false;
    return has_driver() && !getenv("COLLECT_AS_OPTIONS");
}

void words_note_user_text(const char *text)
{
    for (const char *directive : {".macro", ".include"})
        may_have_macros |= strcasestr(text, directive) != nullptr;
}

void final_note_toplevel_asm(void)
{
    for (const asm_node *node = symtab->first_asm_symbol(); node; node = node->next)
        words_note_user_text(
            TREE_CODE(node->asm_str) == STRING_CST ? TREE_STRING_POINTER(node->asm_str) : ".macro");
}

bool words_allowed(const pass_context *context)
{
    static const bool unread = only_the_assembler_reads();
    if (options_have_mode(RUN_SHADOW) || options_have_mode(RUN_OFF, AT_O0))
        return false;
    return unread && !optimize && !in_lto_p && !may_have_macros && !context->dump &&
           !options.record && !flag_verbose_asm && !flag_print_asm_name && !flag_debug_asm;
}
