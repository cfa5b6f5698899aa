/* GCC's alias oracle, asked only about objects and types.  */
#pragma once

/* False if the two accesses may change places, whatever their addresses are.  GCC would also
   compare the addresses, by what it once found each register to hold.  That goes stale as soon as a
   register is renamed, so callers follow addresses themselves.  */
bool objects_may_conflict(const_rtx earlier, bool earlier_stores, const_rtx later,
                          bool later_stores);
