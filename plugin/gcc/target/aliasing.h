/* GCC's alias oracle, asked only about objects and types.  */
#pragma once

/* False if the two accesses may change places, whatever their addresses are.  GCC would also
   compare the addresses, by what it once found each register to hold.  That goes stale as soon as a
   register is renamed, so callers follow addresses themselves.  */
bool objects_may_conflict(const_rtx earlier, bool earlier_stores, const_rtx later,
                          bool later_stores);

/* True if X is memory that an allocator made, and so is none of the program's objects.  */
inline bool is_spill_slot(const_rtx x)
{
    return MEM_P(x) && MEM_EXPR(x) && MEM_EXPR(x) == get_spill_slot_decl(false);
}

/* Has GCC find again which object each register points into.  Several of its passes ask the oracle
   without doing so, and would be told of the registers as they once were, even in another
   function.  */
void refresh_base_addresses(void);
