/* Brackets each stretch of code with notes for the lexical blocks that it belongs to.

       insn of A                       begin A; insn of A
       insn of B, inside A     =>      begin B; insn of B
       insn of C                       end B; end A; begin C; insn of C; end C

   Optimisation scatters a block's code, so one block may be opened many times.  */
#include "gcc/gcc.h"

#include "gcc/final/final.h"

/* Until the blocks are numbered, the number of each is its depth.  */
static int depth(const_tree scope)
{
    return BLOCK_NUMBER(scope);
}

/* Puts a note of KIND for SCOPE before PLACE, or last in the chain if PLACE is null.  */
static rtx_note *add_bound(insn_note kind, tree scope, rtx_insn *place)
{
    rtx_note *note = place ? emit_note_before(kind, place) : emit_note(kind);
    NOTE_BLOCK(note) = scope;
    return note;
}

/* Just before PLACE, leaves the scope FROM and enters TO, by way of their common ancestor.  */
static void cross(rtx_insn *place, tree from, tree to)
{
    for (tree above = to; above != from;)
        if (depth(above) > depth(from))
            above = BLOCK_SUPERCONTEXT(above);
        else {
            add_bound(NOTE_INSN_BLOCK_END, from, place);
            from = BLOCK_SUPERCONTEXT(from);
        }
    for (; to != from; to = BLOCK_SUPERCONTEXT(to))
        place = add_bound(NOTE_INSN_BLOCK_BEG, to, place);
}

/* Closes OPEN and the scopes around it before the change of section at NOTE, and opens them again
   after it.  No range of addresses can span two sections.  */
static void break_at_section(rtx_insn *note, tree open, tree outermost)
{
    for (; open != outermost; open = BLOCK_SUPERCONTEXT(open)) {
        add_bound(NOTE_INSN_BLOCK_END, open, note);
        add_bound(NOTE_INSN_BLOCK_BEG, open, NEXT_INSN(note));
    }
}

/* The scope that must be open at ELEMENT, or null if any will do.  */
static tree required_scope(const rtx_insn *element, tree outermost)
{
    location_t location;
    if (NOTE_MARKER_P(element))
        location = NOTE_MARKER_LOCATION(element);
    else if (INSN_P(element) && INSN_LOCATION(element) != UNKNOWN_LOCATION &&
             active_insn_p(element))
        location = INSN_LOCATION(element);
    else
        return NULL_TREE;
    tree scope = LOCATION_BLOCK(location);
    return scope ? scope : outermost;
}

void mark_scopes(void)
{
    tree outermost = DECL_INITIAL(current_function_decl), open = outermost;
    for (rtx_insn *element = get_insns(); element; element = NEXT_INSN(element)) {
        if (tree wanted = required_scope(element, outermost)) {
            cross(element, open, wanted);
            open = wanted;
        } else if (NOTE_P(element) && NOTE_KIND(element) == NOTE_INSN_SWITCH_TEXT_SECTIONS)
            break_at_section(element, open, outermost);
    }
    cross(nullptr, open, outermost);

    reorder_blocks();
    number_blocks(current_function_decl);
    TREE_ASM_WRITTEN(outermost) = true;
}
