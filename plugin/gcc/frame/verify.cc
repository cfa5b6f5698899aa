/* Checks the finished RTL, knowing nothing of the plan.  It runs the function on symbols, and
   proves that on every path

   - a callee-saved register is saved before it is written, and restored before each exit;
   - the stack pointer is back where it began at each exit, and paths that meet agree on it
     and on what is saved, as the unwind tables need;
   - the body calls, and uses the stack, only with the whole frame in place;
   - the body reads nothing that a prologue or an epilogue has overwritten.  */
#include "gcc/gcc.h"

#include "gcc/dom/flow.h"
#include "gcc/frame/frame.h"

/* A number, or an address relative to the stack pointer on entry.  */
struct symbol {
    enum { UNKNOWN, NUMBER, ADDRESS } kind;
    poly_int64 value;
};

/* The registers from which prologues and epilogues compute addresses.  */
static const unsigned FOLLOWED[] = {STACK_POINTER_REGNUM, HARD_FRAME_POINTER_REGNUM, EP0_REGNUM,
                                    EP1_REGNUM, STACK_CLASH_SVE_CFA_REGNUM};
enum { SP, N_FOLLOWED = ARRAY_SIZE(FOLLOWED) };

struct machine {
    symbol followed[N_FOLLOWED];
    place_set intact;  /* Registers that surely hold the caller's value.  */
    place_set stored;  /* Registers whose slot surely holds the caller's value.  */
    place_set ours;    /* Registers that may hold a value of the body's.  */
    place_set spoiled; /* Those where a prologue or an epilogue may have overwritten one.  */
    bool reached;
};

struct verifier {
    place_set preserved;
    poly_int64 slot[FIRST_PSEUDO_REGISTER]; /* Where each register has been seen to be saved.  */
    place_set has_slot;
    bool reporting; /* Off until the states have settled, and again after a report.  */
};

static void reject(verifier *v, const rtx_insn *insn, const char *problem, place_set registers)
{
    if (!v->reporting || !registers)
        return;
    unsigned regno = 0;
    while (!(registers & place_bit(regno)))
        regno++;
    report_verify_failure("epilogue", insn, "%s %s", reg_names[regno], problem);
    v->reporting = false;
}

static bool same_symbol(const symbol &a, const symbol &b)
{
    return a.kind == b.kind && (a.kind == symbol::UNKNOWN || known_eq(a.value, b.value));
}

static symbol combine(rtx_code code, const symbol &a, const symbol &b)
{
    HOST_WIDE_INT number;
    if (a.kind == symbol::UNKNOWN || b.kind != symbol::NUMBER)
        return {};
    if (code == PLUS || code == MINUS)
        return {a.kind, code == PLUS ? a.value + b.value : a.value - b.value};
    if (a.kind != symbol::NUMBER || !b.value.is_constant(&number))
        return {};
    if (code == MULT)
        return {a.kind, a.value * number};
    if (code == ASHIFT && IN_RANGE(number, 0, 32))
        return {a.kind, a.value << number};
    if (code == ASHIFTRT && number == 1 && multiple_p(a.value, 2))
        return {a.kind, exact_div(a.value, 2)};
    return {};
}

static symbol evaluate(const machine *m, const_rtx x)
{
    poly_int64 number;
    if (poly_int_rtx_p(x, &number))
        return {symbol::NUMBER, number};
    for (int i = 0; i < N_FOLLOWED; i++)
        if (REG_P(x) && REGNO(x) == FOLLOWED[i])
            return m->followed[i];
    if (GET_CODE(x) == NEG)
        return combine(MINUS, {symbol::NUMBER, 0}, evaluate(m, XEXP(x, 0)));
    if (BINARY_P(x))
        return combine(GET_CODE(x), evaluate(m, XEXP(x, 0)), evaluate(m, XEXP(x, 1)));
    /* The probing loops: one runs until it meets an address, the other for a distance.  */
    if (GET_CODE(x) == UNSPEC_VOLATILE && XINT(x, 1) == UNSPECV_PROBE_STACK_RANGE)
        return XVECLEN(x, 0) == 2
                   ? evaluate(m, XVECEXP(x, 0, 1))
                   : combine(MINUS, evaluate(m, XVECEXP(x, 0, 0)), evaluate(m, XVECEXP(x, 0, 1)));
    return {};
}

/* Gives the address of MEM, and applies its side effect to AFTER.  */
static symbol evaluate_address(const machine *before, machine *after, const_rtx mem)
{
    rtx address = XEXP(mem, 0);
    if (GET_CODE(address) != PRE_MODIFY && GET_CODE(address) != POST_MODIFY)
        return evaluate(before, address);
    if (XEXP(address, 0) == stack_pointer_rtx)
        after->followed[SP] = evaluate(before, XEXP(address, 1));
    return evaluate(before, XEXP(address, GET_CODE(address) == PRE_MODIFY ? 1 : 0));
}

/* Takes off the predicate of a big-endian SVE move.  */
static rtx moved_value(rtx source)
{
    return GET_CODE(source) == UNSPEC && XINT(source, 1) == UNSPEC_PRED_X
               ? XVECEXP(source, 0, XVECLEN(source, 0) - 1)
               : source;
}

static bool is_shadow_stack(const_rtx mem)
{
    return cfun->machine->frame.is_scs_enabled && refers_to_regno_p(R18_REGNUM, XEXP(mem, 0));
}

static void run_store(verifier *v, const machine *before, machine *after, rtx mem, rtx source)
{
    symbol address = evaluate_address(before, after, mem);
    if (address.kind != symbol::ADDRESS || GET_MODE(mem) == BLKmode || !REG_P(source))
        return;
    place_set reg = place_bit(REGNO(source)) & v->preserved;
    for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        if (after->stored & place_bit(regno) &&
            known_in_range_p(v->slot[regno], address.value, GET_MODE_SIZE(GET_MODE(mem))))
            after->stored &= ~place_bit(regno);
    if (reg & ~v->has_slot)
        v->slot[REGNO(source)] = address.value;
    v->has_slot |= reg;
    if (reg & before->intact && known_eq(v->slot[REGNO(source)], address.value))
        after->stored |= reg;
}

static void run_load(const verifier *v, const machine *before, machine *after, rtx reg, rtx mem)
{
    symbol address = evaluate_address(before, after, mem);
    place_set stored = place_bit(REGNO(reg)) & before->stored;
    if (is_shadow_stack(mem) ||
        (stored && same_symbol(address, {symbol::ADDRESS, v->slot[REGNO(reg)]}))) {
        after->intact |= place_bit(REGNO(reg));
        after->stored &= ~place_bit(REGNO(reg));
    }
}

static symbol insert_bits(const machine *m, const_rtx field, const_rtx source)
{
    symbol old = evaluate(m, XEXP(field, 0));
    if (old.kind != symbol::NUMBER || !old.value.is_constant() || !CONST_INT_P(source))
        return {};
    unsigned HOST_WIDE_INT shift = UINTVAL(XEXP(field, 2));
    unsigned HOST_WIDE_INT mask = ((HOST_WIDE_INT_1U << UINTVAL(XEXP(field, 1))) - 1) << shift;
    return {old.kind, (old.value.to_constant() & ~mask) | (UINTVAL(source) << shift & mask)};
}

static void run_set(verifier *v, const machine *before, machine *after, rtx target, rtx source)
{
    bool is_field = GET_CODE(target) == ZERO_EXTRACT;
    rtx reg = is_field ? XEXP(target, 0) : target;
    if (MEM_P(target))
        run_store(v, before, after, target, source);
    else if (REG_P(target) && MEM_P(source))
        run_load(v, before, after, target, source);
    else if (GET_CODE(source) == UNSPEC && REG_P(target) && REGNO(target) == LR_REGNUM)
        after->intact |= before->intact & place_bit(LR_REGNUM); /* Signed, or authenticated.  */
    else if (REG_P(reg))
        for (int i = 0; i < N_FOLLOWED; i++)
            if (REGNO(reg) == FOLLOWED[i])
                after->followed[i] =
                    is_field ? insert_bits(before, target, source) : evaluate(before, source);
}

static void forget_written(machine *m, place_set written)
{
    m->intact &= ~written;
    for (int i = 0; i < N_FOLLOWED; i++)
        if (written & place_bit(FOLLOWED[i]))
            m->followed[i] = {};
}

static void run_frame_insn(verifier *v, machine *m, rtx_insn *insn, const frame_effect *effect)
{
    const machine before = *m;
    rtx pattern = PATTERN(insn);
    forget_written(m, effect->writes);
    bool parallel = GET_CODE(pattern) == PARALLEL;
    for (int i = 0; i < (parallel ? XVECLEN(pattern, 0) : 1); i++) {
        rtx part = parallel ? XVECEXP(pattern, 0, i) : pattern;
        if (GET_CODE(part) == SET)
            for_each_move(part,
                          [&](rtx to, rtx from) { run_set(v, &before, m, to, moved_value(from)); });
    }
    if (effect->writes & place_bit(STACK_POINTER_REGNUM) && m->followed[SP].kind == symbol::ADDRESS)
        for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
            if (m->stored & place_bit(regno) && known_lt(v->slot[regno], m->followed[SP].value))
                m->stored &= ~place_bit(regno);
    /* What __builtin_eh_return passes on, it has stored in the slots of these registers.  A
       change of streaming mode puts the arguments and the result aside, and fetches them again.  */
    if (!crtl->calls_eh_return && !may_switch_streaming_mode())
        m->spoiled |= effect->writes & m->ours;
}

static void check_exit(verifier *v, const machine *m, const rtx_insn *insn)
{
    if (!same_symbol(m->followed[SP], {symbol::ADDRESS, 0}) && !crtl->calls_eh_return)
        reject(v, insn, "does not balance at an exit", place_bit(STACK_POINTER_REGNUM));
    reject(v, insn, "is not restored at an exit", v->preserved & ~m->intact);
}

/* A call that lists a preserved register as an argument wants the caller's value in it.  */
static place_set for_unwinder(const rtx_insn *insn)
{
    place_set listed = 0;
    for (rtx link = CALL_P(insn) ? CALL_INSN_FUNCTION_USAGE(insn) : nullptr; link;
         link = XEXP(link, 1))
        if (GET_CODE(XEXP(link, 0)) == USE && REG_P(XEXP(XEXP(link, 0), 0)))
            listed |= place_bit(REGNO(XEXP(XEXP(link, 0), 0)));
    return listed;
}

/* The body moves the stack pointer only for alloca, or to put back a value that it had.  It writes
   the frame pointer only to leave for another frame, or on arriving from one.  */
static void run_body_insn(verifier *v, machine *m, rtx_insn *insn, const frame_effect *effect)
{
    const place_set sp = place_bit(STACK_POINTER_REGNUM), fp = place_bit(HARD_FRAME_POINTER_REGNUM);
    const place_set pointers = sp | (cfun->machine->frame.emit_frame_chain ? fp : 0);
    symbol framed = {symbol::ADDRESS, -cfun->machine->frame.frame_size};
    bool in_frame = m->followed[SP].kind == symbol::UNKNOWN || same_symbol(m->followed[SP], framed);
    if (CALL_P(insn) && SIBLING_CALL_P(insn))
        check_exit(v, m, insn);
    else if (!in_frame)
        reject(v, insn, "is used where there is no frame", effect->reads & pointers);

    place_set operands = effect->reads & ~(for_unwinder(insn) & v->preserved);
    reject(v, insn, "is read after the frame's code has overwritten it", operands & m->spoiled);
    /* The frame pointer is a fixed register, which GCC leaves to an asm that names it.  */
    place_set writes = effect->writes & ~(asm_noperands(PATTERN(insn)) >= 0 ? fp : 0);
    reject(v, insn, "is written before it is saved",
           writes & v->preserved & ~pointers & ~m->stored);
    forget_written(m, writes & ~(cfun->calls_alloca ? pointers & ~sp : pointers));
    m->spoiled &= ~effect->writes;
    m->ours |= effect->writes & ~pointers;
}

static void run_block(verifier *v, machine *m, basic_block block)
{
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn) {
        if (!NONDEBUG_INSN_P(insn))
            continue;
        frame_effect effect = frame_register_effect(insn);
        if (returnjump_p(insn))
            check_exit(v, m, insn);
        else if (prologue_epilogue_contains(insn))
            run_frame_insn(v, m, insn, &effect);
        else
            run_body_insn(v, m, insn, &effect);
    }
}

/* Gives true if INTO changes.  */
static bool meet(verifier *v, machine *into, const machine *from, const rtx_insn *where)
{
    if (!into->reached) {
        *into = *from;
        return true;
    }
    bool changed = into->intact & ~from->intact || into->stored & ~from->stored ||
                   from->ours & ~into->ours || from->spoiled & ~into->spoiled;
    if (!same_symbol(into->followed[SP], from->followed[SP]) && !cfun->calls_alloca)
        reject(v, where, "differs between paths that meet", place_bit(STACK_POINTER_REGNUM));
    reject(v, where, "is saved on only some of the paths that meet", from->stored ^ into->stored);
    into->intact &= from->intact;
    into->stored &= from->stored;
    into->ours |= from->ours;
    into->spoiled |= from->spoiled;
    for (int i = 0; i < N_FOLLOWED; i++)
        if (into->followed[i].kind != symbol::UNKNOWN &&
            !same_symbol(into->followed[i], from->followed[i])) {
            into->followed[i] = {};
            changed = true;
        }
    return changed;
}

static bool run_function(verifier *v, const cfg_order *order, machine *on_entry)
{
    bool changed = false;
    for (uint32_t i = 0; i < order->n_reached; i++) {
        basic_block block = BASIC_BLOCK_FOR_FN(cfun, order->rpo[i]);
        machine m = on_entry[block->index];
        run_block(v, &m, block);
        for (edge e : block->succs)
            if (e->dest->index != EXIT_BLOCK)
                changed |= meet(v, &on_entry[e->dest->index], &m, BB_HEAD(e->dest));
            else if (e->flags & EDGE_FALLTHRU)
                reject(v, BB_END(block), "is not returned to", place_bit(LR_REGNUM));
    }
    return changed;
}

/* What the caller expects to find unchanged.  The return address counts, and so does the frame
   pointer although it is fixed.  */
static place_set preserved_registers(void)
{
    return frame_places_of(~crtl->abi->full_reg_clobbers() & ~fixed_reg_set) |
           place_bit(LR_REGNUM) | place_bit(HARD_FRAME_POINTER_REGNUM);
}

void frame_verify(arena *pool)
{
    cfg_graph graph = flow_read(pool, nullptr);
    cfg_order order = cfg_walk(&graph, pool);
    verifier v = {};
    v.preserved = preserved_registers();
    machine *on_entry = ARENA_ZERO(pool, machine, graph.n_blocks);
    machine *start = &on_entry[ENTRY_BLOCK];
    start->followed[SP] = {symbol::ADDRESS, 0};
    start->intact = v.preserved;
    HARD_REG_SET incoming;
    REG_SET_TO_HARD_REG_SET(incoming, df->entry_block_defs);
    start->ours = frame_places_of(incoming & ~fixed_reg_set) & ~v.preserved;
    start->reached = true;
    while (run_function(&v, &order, on_entry))
        ;
    v.reporting = true;
    run_function(&v, &order, on_entry);
}
