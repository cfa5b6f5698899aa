/* Reads the blocks on both sides of the epilogue pass, and asks the core for the proof.  */
#include "gcc/gcc.h"

#include "gcc/check/frame_proof.h"
#include "gcc/flow.h"
#include "gcc/passes.h"
#include "gcc/shortcuts/shortcuts.h"

struct framing_check {
    arena *pool;
    framing_problem problem;
    framing_step_id *step_of; /* By the UID that an instruction had before.  */
    int n_uids, n_blocks;
};

static void add_way(arena *pool, id_vec *ways, rtx label_ref)
{
    if (basic_block target = BLOCK_FOR_INSN(label_ref_label(label_ref)))
        *VEC_ADD(pool, *ways) = target->index;
}

/* The labels that BLOCK's jump names, and then the edges that no label stands for.  */
static void read_ways(arena *pool, basic_block source, framing_block *block)
{
    id_vec ways = {};
    rtx_insn *last = BB_END(source);
    rtx_jump_table_data *table;
    subrtx_var_iterator::array_type stack;
    if (last && tablejump_p(last, nullptr, &table)) {
        for (int i = 0; i < GET_NUM_ELEM(table->get_labels()); i++)
            add_way(pool, &ways, RTVEC_ELT(table->get_labels(), i));
    } else if (last && JUMP_P(last)) {
        rtx operands = extract_asm_operands(PATTERN(last));
        for (int i = 0; operands && i < ASM_OPERANDS_LABEL_LENGTH(operands); i++)
            add_way(pool, &ways, ASM_OPERANDS_LABEL(operands, i));
        if (any_condjump_p(last) || simplejump_p(last))
            FOR_EACH_SUBRTX_VAR (it, stack, PATTERN(last), ALL)
                if (GET_CODE(*it) == LABEL_REF)
                    add_way(pool, &ways, *it);
    }
    if (edge e = find_fallthru_edge(source->succs))
        *VEC_ADD(pool, ways) = e->dest->index;
    for (edge e : source->succs) {
        /* An edge out of a landing pad may count as complex only to be preserved.  */
        bool leaves = e->dest->index == EXIT_BLOCK,
             abnormal = e->flags & EDGE_COMPLEX & ~EDGE_PRESERVE;
        if (!(e->flags & EDGE_FALLTHRU) && (leaves || abnormal))
            *VEC_ADD(pool, ways) = e->dest->index;
        block->reads_result |= leaves && !abnormal;
    }
    block->ways = ways.at;
    block->n_ways = ways.len;
}

/* The barrier after a profiled prologue is not recorded as a part of it.  */
static bool belongs_to_frame(const framing_check *check, rtx_insn *insn)
{
    return returnjump_p(insn) || prologue_epilogue_contains(insn) ||
           (INSN_UID(insn) >= check->n_uids && crtl->profile &&
            recog_memoized(insn) == CODE_FOR_blockage);
}

static framing_block *read_blocks(const framing_check *check, framing_reader *r, framing_code *code)
{
    framing_block *blocks = ARENA_ZERO(r->pool, framing_block, last_basic_block_for_fn(cfun));
    unsigned count = 0;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        count += NONDEBUG_INSN_P(insn);
    VEC_RESERVE(r->pool, r->steps, count);
    VEC_RESERVE(r->pool, r->insns, count);
    basic_block source;
    FOR_ALL_BB_FN (source, cfun) {
        framing_block *block = &blocks[source->index];
        block->first_step = r->steps.len;
        rtx_insn *insn;
        FOR_BB_INSNS (source, insn) {
            if (!NONDEBUG_INSN_P(insn) || (simplejump_p(insn) && !prologue_epilogue_contains(insn)))
                continue;
            VEC_PUSH(r->pool, r->steps,
                     belongs_to_frame(check, insn) ? framing_read_frame(r, insn)
                                                   : framing_read_body(r, insn));
            *VEC_ADD(r->pool, r->insns) = insn;
        }
        block->end_step = r->steps.len;
        read_ways(r->pool, source, block);
    }
    *code = {blocks, r->steps.at, r->places.at, r->steps.len};
    return blocks;
}

/* The prologue may borrow a predicate that could hold an argument, and does not.  */
static framing_regs incoming_registers(const_hard_reg_set defined_at_entry)
{
    HARD_REG_SET incoming = defined_at_entry & ~reg_class_contents[PR_REGS];
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
        if (rtx x = DECL_INCOMING_RTL(parameter))
            find_all_hard_regs(x, &incoming);
    return framing_regs_of(incoming | global_reg_set) | framing_reg(FRAMING_MEMORY);
}

static void describe_convention(framing_problem *p, const_hard_reg_set defined_at_entry,
                                const_hard_reg_set read_at_exit)
{
    const aarch64_frame &frame = cfun->machine->frame;
    p->exit = EXIT_BLOCK;
    p->stack_pointer = STACK_POINTER_REGNUM;
    p->return_address = LR_REGNUM;
    /* The frame pointer counts although it is fixed.  */
    p->preserved = framing_regs_of(~crtl->abi->full_reg_clobbers() & ~fixed_reg_set) |
                   framing_reg(LR_REGNUM) | framing_reg(HARD_FRAME_POINTER_REGNUM);
    framing_places destroyed = framing_destroyed_by(*crtl->abi);
    for (unsigned i = 0; i < FRAMING_GRANULES; i++)
        p->kept.granule[i] = p->preserved & ~destroyed.granule[i];
    p->incoming = incoming_registers(defined_at_entry) | framing_reg(LR_REGNUM);
    p->outgoing = framing_regs_of(read_at_exit) & ~p->preserved;
    p->pointers = framing_reg(STACK_POINTER_REGNUM) |
                  (frame.emit_frame_chain ? framing_reg(HARD_FRAME_POINTER_REGNUM) : 0);
    p->frame_size = framing_number_of(frame.frame_size);
    p->has_dynamic_stack = cfun->calls_alloca;
    p->returns_elsewhere = crtl->calls_eh_return;
    p->keeps_arguments = crtl->calls_eh_return || may_switch_streaming_mode();
}

static void *begin_check(const pass_context *context)
{
    arena *pool = context->scratch;
    boundary_registers ends = scanned_boundary();
    framing_check *check = ARENA_ZERO(pool, framing_check, 1);
    check->pool = pool;
    check->n_uids = get_max_uid();
    check->n_blocks = last_basic_block_for_fn(cfun);
    describe_convention(&check->problem, ends.defined_at_entry, ends.read_at_exit);
    framing_reader r = {pool, {}, {}, {}, {}};
    read_blocks(check, &r, &check->problem.before);
    check->step_of = ARENA_ONES(pool, framing_step_id, check->n_uids);
    for (framing_step_id id = 0; id < r.insns.len; id++)
        check->step_of[INSN_UID(r.insns.at[id])] = id;
    /* GCC then remembers what each copy of a block was made from.  */
    initialize_original_copy_tables();
    return check;
}

/* A copy's operations are taken to be those of its original, in order.  The proof finds out if they
   are not.  */
static void inherit_origins(framing_step *steps, const framing_block *copy,
                            const framing_block *original)
{
    framing_step_id from = original->first_step;
    for (framing_step_id id = copy->first_step; id < copy->end_step; id++) {
        if (steps[id].kind != FRAMING_OPERATION)
            continue;
        while (from < original->end_step && steps[from].kind != FRAMING_OPERATION)
            from++;
        steps[id].origin = from < original->end_step ? steps[from++].origin : NO_ID;
    }
}

static void find_origins(const framing_check *check, framing_reader *r, framing_block *blocks)
{
    for (framing_step_id id = 0; id < r->insns.len; id++)
        if (INSN_UID(r->insns.at[id]) < check->n_uids)
            r->steps.at[id].origin = check->step_of[INSN_UID(r->insns.at[id])];
    basic_block block;
    FOR_ALL_BB_FN (block, cfun) {
        basic_block original = get_bb_original(block);
        int origin = (original ? original : block)->index;
        blocks[block->index].origin = origin < check->n_blocks ? origin : NO_ID;
        if (original)
            inherit_origins(r->steps.at, &blocks[block->index], &blocks[origin]);
    }
    free_original_copy_tables();
}

/* The target's own branches have no blocks yet, so each of its sequences is read straight through.  */
static void end_check(void *before)
{
    framing_check *check = static_cast<framing_check *>(before);
    framing_problem *p = &check->problem;
    framing_reader r = {check->pool, {}, {}, {}, {}};
    find_origins(check, &r, read_blocks(check, &r, &p->after));
    p->graph = flow_read(check->pool, nullptr);
    p->order = cfg_walk(&p->graph, check->pool);

    bool *drops = ARENA_ZERO(check->pool, bool, p->after.n_steps);
    framing_finding found = framing_check_stack(p, drops, check->pool);
    if (!found.problem)
        found = framing_check_lifetime(p, drops, check->pool);
    if (!found.problem)
        found = framing_check_values(p, check->pool);
    if (!found.problem)
        return;
    const char *subject = found.reg == NO_ID            ? ""
                          : found.reg == FRAMING_MEMORY ? "memory"
                                                        : reg_names[found.reg];
    report_verify_failure(found.step == NO_ID ? nullptr : r.insns.at[found.step], "%s%s%s", subject,
                          *subject ? " " : "", found.problem);
}

const pass_checker frame_checker = {begin_check, end_check};
