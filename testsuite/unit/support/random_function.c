#include "random_function.h"

typedef enum shape { HALF, WORD, QUAD, WORD_PAIR, QUAD_PAIR, TRIPLE, SCALABLE, MASK, SHAPES } shape;

static const ra_value shapes[SHAPES] = {
    [HALF] = {{1, 1, 0}, {RA_4_BYTES, RA_4_BYTES}, RA_GENERAL},
    [WORD] = {{1, 1, 0}, {RA_8_BYTES, RA_8_BYTES}, RA_GENERAL},
    [QUAD] = {{2, 1, 0}, {RA_8_BYTES, RA_16_BYTES}, RA_VECTOR},
    [WORD_PAIR] = {{2, 0, 0}, {RA_8_BYTES}, RA_GENERAL},
    [QUAD_PAIR] = {{0, 2, 0}, {0, RA_16_BYTES}, RA_VECTOR},
    [TRIPLE] = {{0, 3, 0}, {0, RA_16_BYTES}, RA_VECTOR},
    [SCALABLE] = {{0, 1, 0}, {0, RA_SCALABLE_VECTOR}, RA_VECTOR},
    [MASK] = {{0, 0, 1}, {0, 0, RA_SCALABLE_PREDICATE}, RA_PREDICATE},
};

/* An instruction names at most MAX_UNITS registers, fewer than any bank has.  */
enum { MAX_UNITS = 5, MAX_POSITIONS = 4, PRESERVED = 3, EVEN_REGS = 0x55555555 };

typedef enum block_kind { ORDINARY, RECEIVER, LANDING_PAD } block_kind;

typedef struct maker {
    uint64_t random;
    arena *pool;
    ra_problem fn;
    ra_clobbers *call, *unwinding;
    uint32_t n_main; /* Blocks in the chain from the entry to the exit.  Others follow them.  */
    value_id first_constant; /* From this one on, values are written only as constants.  */
    VEC(block_kind) kinds;
    VEC(shape) shape_of;
    VEC(ra_value) values;
    VEC(ra_block) blocks;
    VEC(ra_insn) insns;
    VEC(ra_operand) operands;
    VEC(cfg_edge) edges;
    VEC(bool) delivers;
} maker;

static uint32_t below(maker *m, uint32_t limit)
{
    return random_below(&m->random, limit);
}

static bool one_in(maker *m, uint32_t odds)
{
    return below(m, odds) == 0;
}

static const ra_view *view_of(maker *m, shape mode, unsigned first)
{
    ra_view *view = ARENA_ZERO(m->pool, ra_view, 1);
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        unsigned count = view->count[bank] = shapes[mode].units[bank];
        view->first[bank] = first;
        view->width[bank] = shapes[mode].width[bank];
        view->starts[bank] = !count ? 0 : bank == RA_GENERAL && count == 2 ? EVEN_REGS : ~0U;
        view->starts[bank] &= count > 1 ? ~0U >> (count - 1) : ~0U;
    }
    return view;
}

/* How many parts in MODE a value of shape WHOLE offers.  A low part can only be read.  */
static unsigned count_parts(shape whole, shape mode, unsigned role)
{
    if (whole == mode || (whole == WORD_PAIR && mode == QUAD))
        return 1;
    if ((whole == WORD_PAIR && mode == WORD) || (whole == QUAD_PAIR && mode == QUAD) ||
        (whole == TRIPLE && mode == QUAD_PAIR))
        return 2;
    if (whole == TRIPLE && mode == QUAD)
        return 3;
    return role == RA_READ && ((whole == WORD && mode == HALF) || (whole == QUAD && mode == WORD));
}

static void add_operand(maker *m, value_id value, shape mode, unsigned first, unsigned role,
                        unsigned position)
{
    VEC_PUSH(m->pool, m->operands, {view_of(m, mode, first), value, role, position});
    VEC_LAST(m->insns).n_operands++;
}

static void add_any_operand(maker *m, shape mode, unsigned role, unsigned position)
{
    for (;;) {
        value_id value = RA_REGS + below(m, m->values.len - RA_REGS);
        unsigned parts = count_parts(m->shape_of.at[value], mode, role);
        if (parts && (role == RA_READ || value < m->first_constant)) {
            add_operand(m, value, mode, below(m, parts), role, position);
            return;
        }
    }
}

/* The mode of some value, so that an operand can be found for it.  */
static shape any_mode(maker *m)
{
    shape mode = m->shape_of.at[RA_REGS + below(m, m->values.len - RA_REGS)];
    return mode == WORD_PAIR ? QUAD : mode;
}

static unsigned most_units(shape mode)
{
    return mode == TRIPLE ? 3 : mode == QUAD || mode == QUAD_PAIR ? 2 : 1;
}

static ra_insn *add_insn(maker *m, ra_insn_kind kind)
{
    VEC_PUSH(m->pool, m->insns,
             {.alternatives = 1, .first_operand = m->operands.len, .kind = kind, .remat_cost = 1});
    return &VEC_LAST(m->insns);
}

/* A rule that lets MODE into one of its banks, and sometimes into all.  */
static ra_rule any_rule(maker *m, shape mode)
{
    ra_rule rule = {.tie = RA_NO_TIE};
    unsigned bank = shapes[mode].natural_bank;
    bool all = one_in(m, 6);
    if (mode <= QUAD && one_in(m, 5))
        bank = RA_VECTOR - bank;
    for (unsigned b = 0; b < RA_BANKS; b++)
        rule.regs[b] = shapes[mode].units[b] && (all || b == bank) ? ~0U : 0;
    return rule;
}

static void fill_alternative(maker *m, ra_rule *rules, const shape *modes, unsigned count,
                             unsigned n_outputs, bool plain_outputs)
{
    bool single = true;
    for (unsigned i = 0; i < count; i++) {
        rules[i] = any_rule(m, modes[i]);
        rules[i].early = i < n_outputs && one_in(m, 6);
        single &= most_units(modes[i]) == 1;
    }
    unsigned narrowed = below(m, count);
    if (single && one_in(m, 8))
        for (unsigned bank = 0; bank < RA_BANKS; bank++)
            rules[narrowed].regs[bank] &= 3U << below(m, 4);
    unsigned input = below(m, count);
    if (n_outputs && input >= n_outputs && modes[input] == modes[0] && plain_outputs &&
        one_in(m, 2)) {
        rules[input] = rules[0];
        rules[input].tie = 0;
        rules[input].early = false;
    }
}

/* Gives the last instruction a form whose first N_OUTPUTS positions are written.  */
static void add_form(maker *m, const shape *modes, unsigned count, unsigned n_outputs,
                     bool plain_outputs)
{
    unsigned n_alternatives = 1 + below(m, 3);
    ra_rule *rules = ARENA_RAW(m->pool, ra_rule, count * n_alternatives);
    uint8_t *penalties = ARENA_RAW(m->pool, uint8_t, n_alternatives);
    for (unsigned a = 0; a < n_alternatives; a++) {
        penalties[a] = below(m, 3);
        fill_alternative(m, rules + a * count, modes, count, n_outputs, plain_outputs);
    }
    bool commutes = n_outputs + 2 <= count && modes[n_outputs] == modes[n_outputs + 1];
    ra_form *form = ARENA_RAW(m->pool, ra_form, 1);
    *form = (ra_form){count, n_alternatives, commutes ? n_outputs : RA_NO_TIE, penalties, rules};
    VEC_LAST(m->insns).form = form;
    VEC_LAST(m->insns).alternatives = 1 + below(m, (1U << n_alternatives) - 1);
}

/* True if the last two operands are of one value, which an instruction may not write twice.  */
static bool repeats_value(const maker *m)
{
    return VEC_LAST(m->operands).value == m->operands.at[m->operands.len - 2].value;
}

static void add_operation(maker *m, ra_insn_kind kind, unsigned n_outputs)
{
    shape modes[MAX_POSITIONS] = {any_mode(m)};
    unsigned count = 0, units = 0, wanted = n_outputs + 1 + below(m, MAX_POSITIONS - n_outputs);
    bool updates = one_in(m, 6);
    add_insn(m, kind);
    for (; count < wanted; count++) {
        modes[count] = one_in(m, 3) ? any_mode(m) : modes[0];
        if ((units += most_units(modes[count])) > MAX_UNITS)
            break;
        unsigned role = count >= n_outputs ? RA_READ : updates ? RA_READ | RA_WRITE : RA_WRITE;
        add_any_operand(m, modes[count], role, count);
        if (count == 1 && n_outputs == 2 && repeats_value(m)) {
            VEC_LAST(m->operands).role = RA_READ;
            n_outputs = 1;
        }
    }
    add_form(m, modes, count, n_outputs < count ? n_outputs : count, !updates);
    if (units < MAX_UNITS && one_in(m, 4))
        add_any_operand(m, WORD, RA_READ, one_in(m, 4) ? RA_ANYWHERE : RA_IN_ADDRESS);
}

/* Often makes the last instruction, a constant, the same as one that its value was given before.  */
static void repeat_constant(maker *m)
{
    ra_insn *own = &VEC_LAST(m->insns);
    const ra_operand *made = &m->operands.at[own->first_operand];
    for (ra_insn *first = m->insns.at; first != own; first++) {
        const ra_operand *other = &m->operands.at[first->first_operand];
        if (first->kind == RA_INSN_CONSTANT && !first->repeats &&
            m->shape_of.at[other->value] == m->shape_of.at[made->value] &&
            (other->value == made->value ? !one_in(m, 8) : one_in(m, 16))) {
            own->repeats = (uint32_t)(own - first);
            own->form = first->form;
            own->alternatives = first->alternatives;
            return;
        }
    }
}

static void add_definition(maker *m, value_id value, ra_insn_kind kind)
{
    shape mode = m->shape_of.at[value] == WORD_PAIR ? QUAD : m->shape_of.at[value];
    kind = value >= m->first_constant ? RA_INSN_CONSTANT : kind;
    add_insn(m, kind == RA_INSN_CONSTANT && most_units(mode) > 1 ? RA_INSN_PURE : kind);
    add_operand(m, value, mode, 0, RA_WRITE, kind == RA_INSN_UNDEFINE ? RA_ANYWHERE : 0);
    if (kind != RA_INSN_UNDEFINE)
        add_form(m, &mode, 1, 1, true);
    if (VEC_LAST(m->insns).kind == RA_INSN_CONSTANT)
        repeat_constant(m);
}

static void add_copy(maker *m)
{
    shape mode = any_mode(m);
    add_insn(m, RA_INSN_COPY);
    add_any_operand(m, mode, RA_WRITE, RA_ANYWHERE);
    add_any_operand(m, mode, RA_READ, RA_ANYWHERE);
}

static void add_copy_to(maker *m, ra_reg reg)
{
    add_insn(m, RA_INSN_COPY);
    add_operand(m, reg, WORD, 0, RA_WRITE, RA_ANYWHERE);
    add_any_operand(m, WORD, RA_READ, RA_ANYWHERE);
}

static void add_copy_from(maker *m, ra_reg reg)
{
    add_insn(m, RA_INSN_COPY);
    add_any_operand(m, WORD, RA_WRITE, RA_ANYWHERE);
    add_operand(m, reg, WORD, 0, RA_READ, RA_ANYWHERE);
}

/* The result comes back in register 0.  */
static void add_call(maker *m, ra_insn_kind kind)
{
    const ra_reg arguments[] = {0, RA_BANK_SIZE, 1};
    unsigned count = below(m, 4);
    for (unsigned i = 0; i < count; i++)
        add_copy_to(m, arguments[i]);
    if (one_in(m, 4))
        add_copy(m);
    add_insn(m, kind)->clobbers = m->call;
    add_operand(m, 0, WORD, 0, RA_WRITE, RA_ANYWHERE);
    for (unsigned i = 0; i < count; i++)
        add_operand(m, arguments[i], WORD, 0, RA_READ, RA_ANYWHERE);
    if (one_in(m, 4))
        add_any_operand(m, WORD, RA_READ, RA_IN_ADDRESS);
}

static void add_extension(maker *m)
{
    bool has_word = false;
    for (value_id value = RA_REGS; value < m->values.len; value++)
        has_word |= m->shape_of.at[value] == WORD;
    if (!has_word)
        return;
    add_insn(m, RA_INSN_EXTEND);
    add_any_operand(m, HALF, RA_READ, 1);
    add_any_operand(m, WORD, RA_WRITE, 0);
    add_form(m, (shape[]){WORD, HALF}, 2, 1, true);
}

static void add_statement(maker *m)
{
    unsigned choice = below(m, 40);
    value_id value = RA_REGS + below(m, m->values.len - RA_REGS);
    if (choice < 8) {
        add_copy(m);
    } else if (choice < 11) {
        add_call(m, RA_INSN_PLAIN);
        add_copy_from(m, 0);
    } else if (choice < 13) {
        add_definition(m, value, choice == 11 ? RA_INSN_UNDEFINE : RA_INSN_CONSTANT);
    } else if (choice < 15 && m->first_constant < m->values.len) {
        add_definition(m, m->first_constant + below(m, m->values.len - m->first_constant),
                       RA_INSN_CONSTANT);
    } else if (choice < 20) {
        add_operation(m, RA_INSN_PLAIN, 0);
    } else if (choice < 23) {
        add_extension(m);
    } else {
        add_operation(m, choice < 30 ? RA_INSN_PURE : RA_INSN_PLAIN, 1 + one_in(m, 6));
    }
}

static void add_edge(maker *m, block_id to, bool delivers)
{
    VEC_PUSH(m->pool, m->edges, {m->blocks.len - 1, to});
    VEC_PUSH(m->pool, m->delivers, delivers);
}

static block_id any_target(maker *m)
{
    for (;;) {
        block_id block = 1 + below(m, m->n_main - 1);
        if (m->kinds.at[block] == ORDINARY)
            return block;
    }
}

static block_id side_block(maker *m, block_kind kind)
{
    if (kind != LANDING_PAD || VEC_LAST(m->kinds) != LANDING_PAD || one_in(m, 2))
        VEC_PUSH(m->pool, m->kinds, kind);
    return m->kinds.len - 1;
}

static void end_block(maker *m, block_id block)
{
    if (block + 1 == m->n_main) {
        add_copy_to(m, 0);
        VEC_LAST(m->blocks).live_out = 1;
    } else if (block >= m->n_main) {
        add_edge(m, any_target(m), false);
    } else if (m->kinds.at[block + 1] == RECEIVER) {
        unsigned choice = below(m, 3);
        if (choice == 0)
            add_call(m, RA_INSN_BRANCH);
        else
            add_operation(m, RA_INSN_BRANCH, 1 + one_in(m, 4));
        add_edge(m, block + 1, true);
        add_edge(m, side_block(m, choice == 2 ? RECEIVER : LANDING_PAD), choice == 2);
    } else {
        add_edge(m, block + 1, false);
        block_id other = any_target(m);
        if (other != block + 1 && !one_in(m, 3)) {
            add_operation(m, RA_INSN_BRANCH, 0);
            add_edge(m, other, false);
        }
    }
}

static void add_block(maker *m, block_id block)
{
    float frequency = block ? (float)(1 << below(m, 10)) / 16 : 1;
    VEC_PUSH(m->pool, m->blocks, {.first_insn = m->insns.len, .frequency = frequency});
    if (m->kinds.at[block] == LANDING_PAD) {
        VEC_LAST(m->blocks).arrival = m->unwinding;
        VEC_LAST(m->blocks).defined = 1;
    }
    if (block == 0 || m->kinds.at[block] == LANDING_PAD)
        add_copy_from(m, 0);
    for (value_id value = RA_REGS; block == 0 && value < m->values.len; value++)
        if (!one_in(m, 8))
            add_definition(m, value, one_in(m, 3) ? RA_INSN_CONSTANT : RA_INSN_PLAIN);
    for (unsigned count = below(m, one_in(m, 4) ? 16 : 4); count > 0; count--)
        add_statement(m);
    end_block(m, block);
    VEC_LAST(m->blocks).end_insn = m->insns.len;
}

static void make_machine(maker *m)
{
    m->call = ARENA_ZERO(m->pool, ra_clobbers, 1);
    m->unwinding = ARENA_ZERO(m->pool, ra_clobbers, 1);
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        unsigned count = MAX_UNITS + 2 + below(m, 3);
        m->fn.allocatable[bank] = (1U << count) - 1;
        m->call->all[bank] = m->unwinding->all[bank] = (1U << (count - PRESERVED)) - 1;
        m->fn.preserved[bank] = m->fn.allocatable[bank] & ~m->call->all[bank];
    }
    *(one_in(m, 2) ? &m->call->above_8_bytes : &m->call->above_16_bytes) =
        m->fn.preserved[RA_VECTOR];
    m->unwinding->all[RA_VECTOR] = m->fn.allocatable[RA_VECTOR];
}

static void make_values(maker *m)
{
    unsigned count = RA_REGS + 3 + below(m, 30), variety = 1 + below(m, SHAPES);
    for (value_id value = 0; value < count; value++) {
        shape kind = value <= RA_REGS || one_in(m, 3) ? WORD : (shape)below(m, variety);
        VEC_PUSH(m->pool, m->shape_of, kind);
        VEC_PUSH(m->pool, m->values, shapes[kind]);
        if (kind <= WORD && value > RA_REGS && one_in(m, 4))
            VEC_LAST(m->values).natural_bank = RA_VECTOR;
    }
}

/* Each has the shape of another value, which an instruction that must write one can take.  */
static void add_constant_values(maker *m)
{
    m->first_constant = m->values.len;
    for (unsigned count = below(m, 3); count > 0; count--) {
        shape mode = m->shape_of.at[RA_REGS + below(m, m->first_constant - RA_REGS)];
        VEC_PUSH(m->pool, m->shape_of, mode);
        VEC_PUSH(m->pool, m->values, shapes[mode]);
    }
}

ra_problem random_function(uint64_t seed, arena *pool)
{
    maker state = {.random = seed * 0x9e3779b97f4a7c15, .pool = pool}, *m = &state;
    make_machine(m);
    make_values(m);
    add_constant_values(m);
    m->n_main = 2 + below(m, 14);
    for (block_id block = 0; block < m->n_main; block++)
        VEC_PUSH(pool, m->kinds,
                 block && block + 1 < m->n_main && one_in(m, 6) ? RECEIVER : ORDINARY);
    for (block_id block = 0; block < m->kinds.len; block++)
        add_block(m, block);

    ra_problem fn = m->fn;
    fn.graph = cfg_build(m->blocks.len, 0, m->edges.at, m->edges.len, pool);
    fn.delivers = m->delivers.at;
    fn.blocks = m->blocks.at;
    fn.insns = m->insns.at;
    fn.operands = m->operands.at;
    fn.values = m->values.at;
    fn.n_insns = m->insns.len;
    fn.n_operands = m->operands.len;
    fn.n_values = m->values.len;
    fn.costs = &ra_default_costs;
    fn.for_size = one_in(m, 8);
    fn.measured = fn.n_insns % 2;
    return fn;
}
