/* Reads a problem: declarations, blocks, instructions and edges, a line for each.  */
#include "core/ra/model/scan.h"
#include "core/ra/model/validate.h"

enum { MAX_ITEMS = 1 << 21, MAX_OPERANDS = 1024, MAX_POSITIONS = 64, MAX_ALTERNATIVES = 64 };

/* The shape of a value or a hard register that names none.  */
static const ra_view word = {
    .count = {1, 1}, .width = {RA_8_BYTES, RA_8_BYTES}, .starts = {~0U, ~0U}};

/* What a problem does not price costs one instruction, whatever the plugin's prices become.  */
static const ra_costs unit_costs = {
    {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1}, .remat = 1, .penalty = 1};

typedef VEC(const ra_view *) shape_vec;

typedef struct problem_reader {
    ra_scanner *s;
    ra_problem problem;
    ra_names shape_names, form_names, clobber_names, value_names;
    shape_vec shapes, shape_of_value;
    VEC(const ra_form *) forms;
    VEC(const ra_clobbers *) clobbers;
    VEC(const char *) names;
    VEC(ra_value) values;
    VEC(ra_block) blocks;
    VEC(ra_insn) insns;
    VEC(ra_operand) operands;
    VEC(cfg_edge) edges;
    VEC(bool) delivers;
    id_vec insn_lines, edge_lines;

    /* The form to which an `alternative` line adds, or null.  */
    ra_form *form;
    VEC(ra_rule) rules;
    VEC(uint8_t) penalties;
} problem_reader;

static void refuse(ra_scanner *s, const char *fault)
{
    if (fault)
        scan_fail(s, "%s", fault);
}

static void limit(ra_scanner *s, uint32_t count, uint32_t most, const char *what)
{
    if (count >= most)
        scan_fail(s, "there are more than %u %s", most, what);
}

/* Gives a copy of the name that comes next, which must be new to NAMES.  */
static const char *declare(ra_scanner *s, ra_names *names)
{
    ra_name name = scan_name(s, "a name");
    char *copy = memcpy(ARENA_ZERO(s->pool, char, name.size + 1), name.bytes, name.size);
    uint32_t known = names->names.len;
    limit(s, known, MAX_ITEMS, "of these in the function");
    if (ra_add_name(names, name, s->pool) != known)
        scan_fail(s, "'%s' is declared twice", copy);
    return copy;
}

static void read_prices(ra_scanner *s, float *prices, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        prices[i] = scan_real(s, "a cost");
}

static const ra_costs *read_costs(ra_scanner *s)
{
    ra_costs *costs = ARENA_RAW(s->pool, ra_costs, 1);
    *costs = unit_costs;
    while (!scan_at_line_end(s))
        if (scan_keyword(s, "move"))
            for (unsigned to = 0; to < RA_BANKS; to++)
                read_prices(s, costs->move[to], RA_BANKS);
        else if (scan_keyword(s, "load"))
            read_prices(s, costs->load, RA_BANKS);
        else if (scan_keyword(s, "store"))
            read_prices(s, costs->store, RA_BANKS);
        else if (scan_keyword(s, "save"))
            read_prices(s, costs->save, RA_BANKS);
        else if (scan_keyword(s, "remat"))
            read_prices(s, &costs->remat, 1);
        else if (scan_keyword(s, "penalty"))
            read_prices(s, &costs->penalty, 1);
        else
            scan_expected(s, "'move', 'load', 'store', 'save', 'remat' or 'penalty'");
    return costs;
}

static void read_shape(problem_reader *r)
{
    ra_scanner *s = r->s;
    declare(s, &r->shape_names);
    ra_view *shape = ARENA_ZERO(s->pool, ra_view, 1);
    for (uint32_t bank; (bank = scan_one_of(s, ra_bank_words)) != NO_ID;) {
        scan_require(s, ":");
        shape->count[bank] = (uint8_t)scan_below(s, RA_MAX_UNITS + 1, "a count of registers");
        scan_require(s, "*");
        shape->width[bank] = (uint8_t)scan_choice(s, ra_width_words, "a width: 4, 8, 16, z or p");
        if (scan_sign(s, '+'))
            shape->first[bank] =
                scan_keyword(s, "none") ? RA_NO_UNIT : scan_below(s, RA_MAX_UNITS, "a unit");
    }
    ra_start_anywhere(shape);
    if (scan_keyword(s, "starts"))
        scan_regs(s, shape->starts);
    refuse(s, ra_shape_fault(shape));
    VEC_PUSH(s->pool, r->shapes, shape);
}

static void read_form(problem_reader *r)
{
    ra_scanner *s = r->s;
    declare(s, &r->form_names);
    r->form = ARENA_ZERO(s->pool, ra_form, 1);
    r->form->commutative =
        scan_keyword(s, "commutes") ? scan_below(s, MAX_POSITIONS, "a position") : RA_NO_TIE;
    memset(&r->rules, 0, sizeof r->rules);
    memset(&r->penalties, 0, sizeof r->penalties);
    VEC_RESERVE(s->pool, r->rules, 1);
    VEC_PUSH(s->pool, r->forms, r->form);
}

static void read_alternative(problem_reader *r)
{
    ra_scanner *s = r->s;
    ra_form *form = r->form;
    refuse(s, form ? NULL : "an alternative must follow its form");
    limit(s, form->n_alternatives, MAX_ALTERNATIVES, "alternatives");
    unsigned count = 0;
    bool has_penalty = false;
    for (; !scan_at_line_end(s) && !(has_penalty = scan_keyword(s, "penalty")); count++) {
        limit(s, count, MAX_POSITIONS, "positions");
        ra_rule rule = {.early = scan_sign(s, '&')};
        scan_regs(s, rule.regs);
        rule.tie = scan_sign(s, '=') ? scan_below(s, MAX_POSITIONS, "a position") : RA_NO_TIE;
        VEC_PUSH(s->pool, r->rules, rule);
    }
    VEC_PUSH(s->pool, r->penalties, has_penalty ? scan_below(s, UINT8_MAX + 1, "a penalty") : 0);
    if (form->n_alternatives && count != form->n_positions)
        scan_fail(s, "this alternative has %u positions, and the first has %u", count,
                  form->n_positions);
    form->n_positions = (uint8_t)count;
    form->rules = r->rules.at;
    form->penalties = r->penalties.at;
    refuse(s, ra_alternative_fault(form, form->n_alternatives++));
}

static void read_clobbers(problem_reader *r)
{
    ra_scanner *s = r->s;
    declare(s, &r->clobber_names);
    ra_clobbers *clobbers = ARENA_ZERO(s->pool, ra_clobbers, 1);
    scan_regs(s, clobbers->all);
    clobbers->above_8_bytes = scan_keyword(s, "above-8") ? scan_regs_of(s, RA_VECTOR) : 0;
    clobbers->above_16_bytes = scan_keyword(s, "above-16") ? scan_regs_of(s, RA_VECTOR) : 0;
    VEC_PUSH(s->pool, r->clobbers, clobbers);
}

static const ra_view *named_shape(problem_reader *r)
{
    return r->shapes.at[scan_declared(r->s, &r->shape_names, "shape")];
}

static const ra_clobbers *named_clobbers(problem_reader *r)
{
    uint32_t id = scan_declared(r->s, &r->clobber_names, "set of clobbers");
    return r->clobbers.at[id];
}

static void read_value(problem_reader *r)
{
    ra_scanner *s = r->s;
    scan_require(s, "%");
    VEC_PUSH(s->pool, r->names, declare(s, &r->value_names));
    const ra_view *shape = scan_at_line_end(s) ? &word : named_shape(r);
    ra_value value = ra_value_of_shape(shape);
    if (scan_keyword(s, "prefers"))
        value.natural_bank = (uint8_t)scan_choice(s, ra_bank_words, "a bank: x, v or p");
    VEC_PUSH(s->pool, r->values, value);
    VEC_PUSH(s->pool, r->shape_of_value, shape);
}

/* Numbers say only where things stand, so each must be the next.  */
static void read_own_number(ra_scanner *s, uint32_t next, const char *what)
{
    uint32_t number = scan_below(s, NO_ID, "a number");
    if (number != next)
        scan_fail(s, "this is %s %u, counting from 0, but it is numbered %u", what, next, number);
}

static void read_block(problem_reader *r)
{
    ra_scanner *s = r->s;
    limit(s, r->blocks.len, MAX_ITEMS, "blocks in the function");
    read_own_number(s, r->blocks.len, "block");
    ra_block block = {.first_insn = r->insns.len, .end_insn = r->insns.len, .frequency = 1};
    while (!scan_at_line_end(s))
        if (scan_keyword(s, "frequency"))
            block.frequency = scan_real(s, "a frequency");
        else if (scan_keyword(s, "clobbers"))
            block.arrival = named_clobbers(r);
        else if (scan_keyword(s, "defines"))
            block.defined = scan_regs_of(s, RA_GENERAL);
        else if (scan_keyword(s, "live-out"))
            block.live_out = scan_regs_of(s, RA_GENERAL);
        else
            scan_expected(s, "'frequency', 'clobbers', 'defines' or 'live-out'");
    VEC_PUSH(s->pool, r->blocks, block);
}

static void read_edge(problem_reader *r)
{
    ra_scanner *s = r->s;
    limit(s, r->edges.len, MAX_ITEMS, "edges in the function");
    block_id from = scan_below(s, MAX_ITEMS, "a block"), to = scan_below(s, MAX_ITEMS, "a block");
    VEC_PUSH(s->pool, r->edges, {from, to});
    VEC_PUSH(s->pool, r->delivers, scan_keyword(s, "delivers"));
    VEC_PUSH(s->pool, r->edge_lines, s->source.line);
}

static void read_operand(problem_reader *r, unsigned role)
{
    ra_scanner *s = r->s;
    value_id value =
        scan_sign(s, '%') ? RA_REGS + scan_declared(s, &r->value_names, "value") : scan_reg(s);
    ra_operand operand = {&word, value, (uint8_t)role, RA_ANYWHERE};
    if (scan_sign(s, ':'))
        operand.view = named_shape(r);
    else if (value >= RA_REGS)
        operand.view = r->shape_of_value.at[value - RA_REGS];
    if (scan_sign(s, '@'))
        operand.position = scan_keyword(s, "address")
                               ? RA_IN_ADDRESS
                               : scan_below(s, MAX_POSITIONS, "'address' or a position");
    if (value >= RA_REGS && !r->values.at[value].units[r->values.at[value].natural_bank])
        scan_fail(s, "%%%s cannot live in the bank that it prefers", r->names.at[value]);
    VEC_PUSH(s->pool, r->operands, operand);
}

static void read_form_use(problem_reader *r, ra_insn *insn)
{
    ra_scanner *s = r->s;
    uint32_t id = scan_declared(s, &r->form_names, "form");
    insn->form = r->forms.at[id];
    refuse(s, insn->form->n_alternatives ? NULL : "the form has no alternative");
    insn->alternatives = UINT64_MAX >> (MAX_ALTERNATIVES - insn->form->n_alternatives);
    if (!scan_keyword(s, "only"))
        return;
    insn->alternatives = 0;
    do
        insn->alternatives |= 1ULL << scan_below(s, insn->form->n_alternatives, "an alternative");
    while (scan_sign(s, ','));
}

static int8_t read_partner(problem_reader *r)
{
    int64_t distance = (int64_t)scan_below(r->s, MAX_ITEMS, "an instruction") - r->insns.len;
    if (distance < INT8_MIN || distance > INT8_MAX)
        scan_fail(r->s, "instructions that pair are at most %d apart", INT8_MAX);
    return (int8_t)distance;
}

static void read_insn_part(problem_reader *r, ra_insn *insn)
{
    ra_scanner *s = r->s;
    uint32_t role = scan_one_of(s, ra_role_words);
    if (role != NO_ID) {
        limit(s, insn->n_operands++, MAX_OPERANDS, "operands");
        read_operand(r, role);
    } else if (scan_keyword(s, "form")) {
        read_form_use(r, insn);
    } else if (scan_keyword(s, "clobbers")) {
        insn->clobbers = named_clobbers(r);
    } else if (insn->kind == RA_INSN_CONSTANT && scan_keyword(s, "cost")) {
        insn->remat_cost = (uint8_t)scan_below(s, UINT8_MAX + 1, "a cost");
    } else if (insn->kind == RA_INSN_CONSTANT && scan_keyword(s, "repeats")) {
        insn->repeats = r->insns.len - (uint32_t)scan_below(s, MAX_ITEMS, "an instruction");
    } else if (scan_keyword(s, "pairs-with")) {
        insn->pair_hint = read_partner(r);
    } else {
        scan_expected(s, "an operand such as 'use %a', 'form', 'clobbers' or 'pairs-with'");
    }
}

static void read_insn(problem_reader *r)
{
    ra_scanner *s = r->s;
    if (scan_at_digit(s)) {
        read_own_number(s, r->insns.len, "instruction");
        scan_require(s, ":");
    }
    ra_insn insn = {.alternatives = 1, .first_operand = r->operands.len};
    insn.kind = (uint8_t)scan_choice(s, ra_insn_words, "a declaration or an instruction");
    insn.remat_cost = insn.kind == RA_INSN_CONSTANT;
    refuse(s, r->blocks.len ? NULL : "an instruction must be in a block");
    limit(s, r->insns.len, MAX_ITEMS, "instructions in the function");
    while (!scan_at_line_end(s))
        read_insn_part(r, &insn);
    VEC_PUSH(s->pool, r->insns, insn);
    VEC_PUSH(s->pool, r->insn_lines, s->source.line);
    VEC_LAST(r->blocks).end_insn = r->insns.len;
}

static void read_line(problem_reader *r)
{
    ra_scanner *s = r->s;
    if (scan_keyword(s, "alternative")) {
        read_alternative(r);
        return;
    }
    r->form = NULL;
    if (scan_keyword(s, "allocatable"))
        scan_regs(s, r->problem.allocatable);
    else if (scan_keyword(s, "preserved"))
        scan_regs(s, r->problem.preserved);
    else if (scan_keyword(s, "saved"))
        scan_regs(s, r->problem.saved);
    else if (scan_keyword(s, "returns-twice"))
        r->problem.returns_twice = true;
    else if (scan_keyword(s, "own-slots"))
        r->problem.own_slots = true;
    else if (scan_keyword(s, "for-size"))
        r->problem.for_size = true;
    else if (scan_keyword(s, "measured"))
        r->problem.measured = true;
    else if (scan_keyword(s, "costs"))
        r->problem.costs = read_costs(s);
    else if (scan_keyword(s, "shape"))
        read_shape(r);
    else if (scan_keyword(s, "form"))
        read_form(r);
    else if (scan_keyword(s, "clobbers"))
        read_clobbers(r);
    else if (scan_keyword(s, "value"))
        read_value(r);
    else if (scan_keyword(s, "block"))
        read_block(r);
    else if (scan_keyword(s, "edge"))
        read_edge(r);
    else
        read_insn(r);
}

static void refuse_at(ra_scanner *s, uint32_t line, const char *fault)
{
    if (fault)
        s->source.line = line;
    refuse(s, fault);
}

static void assemble(problem_reader *r)
{
    ra_problem *problem = &r->problem;
    for (edge_id e = 0; e < r->edges.len; e++)
        if (r->edges.at[e].from >= r->blocks.len || r->edges.at[e].to >= r->blocks.len)
            refuse_at(r->s, r->edge_lines.at[e], "the edge names a block that the function lacks");
    problem->graph = cfg_build(r->blocks.len, 0, r->edges.at, r->edges.len, r->s->pool);
    problem->delivers = r->delivers.at;
    problem->blocks = r->blocks.at;
    problem->insns = r->insns.at;
    problem->operands = r->operands.at;
    problem->values = r->values.at;
    problem->n_insns = r->insns.len;
    problem->n_operands = r->operands.len;
    problem->n_values = r->values.len;
}

static void validate(const problem_reader *r)
{
    const ra_problem *problem = &r->problem;
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        for (insn_id i = problem->blocks[b].first_insn; i < problem->blocks[b].end_insn; i++)
            refuse_at(r->s, r->insn_lines.at[i], ra_insn_fault(problem, b, i));
    for (edge_id e = 0; e < problem->graph.n_edges; e++)
        refuse_at(r->s, r->edge_lines.at[e], ra_edge_fault(problem, e));
}

void ra_scan_problem(ra_scanner *s, ra_exercise *exercise)
{
    problem_reader r = {s, .problem = {.costs = &unit_costs, .name = exercise->problem.name}};
    ra_add_name(&r.shape_names, (ra_name){"word", sizeof "word" - 1}, s->pool);
    VEC_PUSH(s->pool, r.shapes, &word);
    r.values.at = ARENA_ZERO(s->pool, ra_value, RA_REGS);
    r.names.at = ARENA_ZERO(s->pool, const char *, RA_REGS);
    r.values.len = r.values.cap = r.names.len = r.names.cap = RA_REGS;
    VEC_RESERVE(s->pool, r.insns, 1);
    VEC_RESERVE(s->pool, r.operands, 1);
    while (scan_section_line(s))
        read_line(&r);
    refuse_at(s, exercise->source.line, r.blocks.len ? NULL : "the function has no block");
    assemble(&r);
    validate(&r);
    exercise->problem = r.problem;
    exercise->problem.value_names = r.names.at;
}
