#include "gcc/gcc.h"

#include "gcc/check/stray.h"

struct frame_range {
    unsigned base; /* The soft frame pointer, the argument pointer or the stack pointer.  */
    poly_int64 offset, size;
};

static struct {
    int function = -1;
    vec<frame_range> ranges; /* All but those within the locals.  */
    /* What is reached through a pointer, which GCC's later passes may find to be in the frame.  The
       trees are only compared.  */
    hash_set<int_hash<uintptr_t, 1, 2>> *objects;
} original;

static bool lies_within(poly_int64 offset, poly_int64 size, poly_int64 start, poly_int64 end)
{
    return maybe_ge(offset, start) && maybe_le(offset + size, end);
}

static void remember(const_rtx mem)
{
    poly_int64 offset, size = GET_MODE_SIZE(GET_MODE(mem));
    rtx base = strip_offset(XEXP(mem, 0), &offset);
    if (base != frame_pointer_rtx && base != arg_pointer_rtx && base != stack_pointer_rtx)
        original.objects->add(uintptr_t(MEM_EXPR(mem)));
    else if (base != frame_pointer_rtx || !lies_within(offset, size, frame_offset, 0))
        original.ranges.safe_push({REGNO(base), offset, size});
}

void remember_stray_accesses(void)
{
    original.function = cfun->funcdef_no;
    original.ranges.truncate(0);
    delete original.objects;
    original.objects = new std::remove_pointer_t<decltype(original.objects)>;
    subrtx_iterator::array_type stack;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONJUMP_INSN_P(insn))
            FOR_EACH_SUBRTX (part, stack, PATTERN(insn), NONCONST)
                if (*part && MEM_P(*part) && GET_MODE(*part) != BLKmode)
                    remember(*part);
}

static poly_int64 above_stack_pointer(unsigned base)
{
    poly_int64 distance = 0;
    if (base != STACK_POINTER_REGNUM)
        INITIAL_ELIMINATION_OFFSET(base, STACK_POINTER_REGNUM, distance);
    return distance;
}

static bool is_out_of_bounds(poly_int64 offset, poly_int64 size)
{
    poly_int64 locals_end = above_stack_pointer(FRAME_POINTER_REGNUM);
    return !lies_within(offset, size, 0, crtl->outgoing_args_size) &&
           !lies_within(offset, size, locals_end - get_frame_size(), locals_end) &&
           known_lt(offset, above_stack_pointer(ARG_POINTER_REGNUM) -
                                cfun->machine->frame.saved_varargs_size);
}

bool is_programs_stray_access(const_rtx mem, poly_int64 offset)
{
    poly_int64 size = GET_MODE_SIZE(GET_MODE(mem));
    if (original.function != cfun->funcdef_no || !is_out_of_bounds(offset, size))
        return false;
    for (const frame_range &range : original.ranges) {
        poly_int64 start = above_stack_pointer(range.base) + range.offset;
        if (lies_within(offset, size, start, start + range.size))
            return true;
    }
    return original.objects->contains(uintptr_t(MEM_EXPR(mem)));
}
