#include "gcc/gcc.h"
#include "alias.h"

#include "gcc/target/aliasing.h"

/* Room for an expression of up to two operands, outside the collected heap.  */
struct rtx_room {
    alignas(rtx_def) char bytes[RTX_HDR_SIZE + 2 * sizeof(rtunion)];
};

static rtx with_address(rtx_room *room, const_rtx mem, rtx address)
{
    rtx copy = static_cast<rtx>(memcpy(room->bytes, mem, sizeof room->bytes));
    XEXP(copy, 0) = address;
    return copy;
}

bool objects_may_conflict(const_rtx earlier, bool earlier_stores, const_rtx later,
                          bool later_stores)
{
    if (!earlier_stores && !later_stores)
        return false;
    /* Two addresses of which the oracle knows nothing, not even that they are equal.  */
    rtx_room rooms[2];
    rtx first = with_address(&rooms[0], earlier, pc_rtx);
    rtx second = with_address(&rooms[1], later, ret_rtx);
    if (!later_stores)
        return true_dependence(first, VOIDmode, second);
    return earlier_stores ? output_dependence(first, second) : anti_dependence(first, second);
}

void refresh_base_addresses(void)
{
    init_alias_analysis();
    end_alias_analysis();
}
