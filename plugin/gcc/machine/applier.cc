/* Makes the changes that the late passes propose.  It drafts the new pattern of each instruction
   that a change names, has the target recognise them all, and only then touches the function.  */
#include "gcc/gcc.h"

#include "gcc/editing.h"
#include "gcc/machine/session.h"
#include "gcc/target/hidden.h"

struct draft {
    insn_id id; /* NO_ID for a new instruction.  */
    rtx_insn *insn;
    rtx pattern; /* Null if an edit could not be made.  */
    rtx old_pattern;
    int old_code;
    bool is_gone, is_only_renamed;
    renaming names;
};

struct applier {
    machine_session *s;
    const mc_change *change;
    auto_vec<draft, 8> drafts;
};

static draft *draft_of(applier *a, insn_id id)
{
    uint32_t &slot = a->s->slots.at[id];
    if (slot == NO_ID) {
        slot = a->drafts.length();
        rtx_insn *insn = a->s->rtl.at[id];
        draft fresh = {id, insn, PATTERN(insn), PATTERN(insn), INSN_CODE(insn), false, true, {}};
        for (unsigned reg = 0; reg < MC_DATA_REGS; reg++)
            fresh.names.reads[reg] = fresh.names.writes[reg] = reg;
        a->drafts.safe_push(fresh);
    }
    return &a->drafts[slot];
}

/* All renamings take place at once, and before the other edits.  */
static void draft_renamings(applier *a)
{
    for (const mc_edit *edit = a->change->edits, *end = edit + a->change->n_edits; edit != end;
         edit++)
        if (edit->kind == MC_RENAME_READS)
            draft_of(a, edit->insn)->names.reads[edit->from] = edit->to;
        else if (edit->kind == MC_RENAME_WRITE)
            draft_of(a, edit->insn)->names.writes[edit->from] = edit->to;
    for (draft &d : a->drafts)
        d.pattern = rename_in_pattern(d.pattern, d.names);
}

static void draft_new(applier *a, rtx pattern, insn_id like)
{
    rtx_insn *insn = pattern ? make_insn_raw(pattern) : nullptr;
    if (insn) {
        INSN_LOCATION(insn) = INSN_LOCATION(a->s->rtl.at[like]);
        BLOCK_FOR_INSN(insn) = BLOCK_FOR_INSN(a->s->rtl.at[like]);
    }
    a->drafts.safe_push({NO_ID, insn, pattern, nullptr, -1, false, false, {}});
}

static rtx edited_pattern(applier *a, const mc_edit *edit, rtx pattern)
{
    const mc_function *fn = &a->s->fn;
    const mc_insn *insn = mc_at(fn, edit->insn);
    switch (edit->kind) {
    case MC_EXTEND_READS:
        return extend_in_pattern(pattern, mc_at(fn, edit->other));
    case MC_READDRESS:
        return readdress_pattern(pattern, insn, edit);
    case MC_ABSORB:
        return absorb_in_load(pattern, PATTERN(a->s->rtl.at[edit->other]), mc_at(fn, edit->other));
    case MC_MAKE_COPY:
        return copy_for_load(pattern, insn, edit->from);
    case MC_MAKE_ADD:
        return addition_pattern(insn->dest, edit->from, edit->amount);
    case MC_JOIN: {
        draft *other = draft_of(a, edit->other);
        other->is_gone = true;
        return other->pattern ? join_patterns(pattern, other->pattern) : nullptr;
    }
    default:
        gcc_unreachable();
    }
}

static void draft_edit(applier *a, const mc_edit *edit)
{
    switch (edit->kind) {
    case MC_RENAME_READS:
    case MC_RENAME_WRITE:
    case MC_MOVE:
    case MC_NARROWED:
    case MC_ADVANCED:
        break;
    case MC_DELETE:
        draft_of(a, edit->insn)->is_gone = true;
        break;
    case MC_INSERT_ADD:
        draft_new(a, addition_pattern(edit->to, edit->from, edit->amount), edit->other);
        break;
    case MC_APPEND:
        draft_new(a, copy_rtx(PATTERN(a->s->rtl.at[edit->other])), edit->other);
        break;
    default:
        rtx pattern = draft_of(a, edit->insn)->pattern;
        pattern = pattern ? edited_pattern(a, edit, pattern) : nullptr;
        draft_of(a, edit->insn)->pattern = pattern;
        draft_of(a, edit->insn)->is_only_renamed = false;
    }
}

/* Gives the instruction its new pattern.  False if the target lacks that, or needs more bytes for
   it, as it does for an SVE instruction whose tied operands differ.  */
static bool install(const draft &d)
{
    if (!d.pattern || (is_self_copy(d.pattern) && d.pattern != d.old_pattern))
        return false;
    bool may_grow = d.id != NO_ID && (!d.is_only_renamed || TARGET_SVE);
    int length = may_grow ? get_attr_min_length(d.insn) : 0;
    PATTERN(d.insn) = d.pattern;
    INSN_CODE(d.insn) = -1;
    return !insn_invalid_p(d.insn, false) && (!may_grow || get_attr_min_length(d.insn) <= length) &&
           (CALL_P(d.insn) || !insn_could_throw_p(d.insn));
}

static bool needs_installing(const draft &d)
{
    return !d.is_gone && (d.id == NO_ID || d.pattern != d.old_pattern);
}

/* Gives the draft that is refused, having put all back as it was, or null.  */
static const draft *install_all(applier *a)
{
    for (const draft &d : a->drafts) {
        if (!needs_installing(d) || install(d))
            continue;
        for (const draft &each : a->drafts)
            if (each.id != NO_ID) {
                PATTERN(each.insn) = each.old_pattern;
                INSN_CODE(each.insn) = each.old_code;
            }
        recog_data.insn = nullptr;
        return &d;
    }
    return nullptr;
}

/* Drops the notes that speak of registers, and notes each write-back afresh.  */
static void renew_notes(rtx_insn *insn)
{
    for (rtx *link = &REG_NOTES(insn); *link;) {
        reg_note kind = REG_NOTE_KIND(*link);
        if (kind == REG_EQUAL || kind == REG_EQUIV || kind == REG_DEAD || kind == REG_UNUSED ||
            kind == REG_INC)
            *link = XEXP(*link, 1);
        else
            link = &XEXP(*link, 1);
    }
    each_expression(PATTERN(insn), [insn](rtx x) {
        if (GET_RTX_CLASS(GET_CODE(x)) == RTX_AUTOINC)
            add_reg_note(insn, REG_INC, XEXP(x, 0));
    });
}

/* A point in a block at which liveness may have changed: just before NEXT.  */
struct seam {
    block_id block;
    insn_id next;
};

static void remove(machine_session *s, insn_id id)
{
    delete_insn(s->rtl.at[id]);
    mc_unlink(&s->fn, id);
}

static void move(machine_session *s, insn_id id, insn_id next)
{
    block_id block = mc_at(&s->fn, id)->block;
    reorder_insns(s->rtl.at[id], s->rtl.at[id], PREV_INSN(s->rtl.at[next]));
    mc_unlink(&s->fn, id);
    mc_link(&s->fn, id, block, next);
}

static insn_id insert(machine_session *s, rtx_insn *insn, const mc_edit *edit)
{
    mc_function *fn = &s->fn;
    block_id b = edit->kind == MC_APPEND ? edit->block : mc_at(fn, edit->other)->block;
    insn_id next = edit->other, last = fn->blocks[b].last;
    if (edit->kind == MC_APPEND)
        next = last != NO_ID && mc_at(fn, last)->traits & MC_JUMPS ? last : NO_ID;
    basic_block block = BASIC_BLOCK_FOR_FN(cfun, b);
    add_insn_after(insn, next == NO_ID ? BB_END(block) : PREV_INSN(s->rtl.at[next]), block);
    insn_id id = machine_add(s, insn, b, next);
    if (s->binds)
        binds_rewritten(s, id, 0, nullptr);
    return id;
}

/* Adds, removes and moves instructions, and lists those after which liveness must be found
   again.  */
static void rearrange(applier *a, auto_vec<seam, 16> *seams)
{
    machine_session *s = a->s;
    const draft *fresh = a->drafts.begin();
    auto add_seams = [&](insn_id id, bool stays) {
        const mc_insn *insn = mc_at(&s->fn, id);
        if (stays)
            seams->safe_push({insn->block, id});
        seams->safe_push({insn->block, insn->next});
    };
    for (const mc_edit *edit = a->change->edits, *end = edit + a->change->n_edits; edit != end;
         edit++) {
        if (s->binds)
            binds_edited(s, a->change, edit);
        if (edit->kind == MC_DELETE || edit->kind == MC_JOIN) {
            insn_id id = edit->kind == MC_JOIN ? edit->other : edit->insn;
            if (s->binds && edit->kind == MC_DELETE)
                binds_deleting(s, id, edit->to);
            add_seams(id, false);
            remove(s, id);
        } else if (edit->kind == MC_MOVE) {
            add_seams(edit->insn, false);
            move(s, edit->insn, edit->other);
            add_seams(edit->insn, true);
        } else if (edit->kind == MC_INSERT_ADD || edit->kind == MC_APPEND) {
            while (fresh->id != NO_ID)
                fresh++;
            add_seams(insert(s, fresh++->insn, edit), true);
        }
    }
}

/* Later points come first, so that a stale set does not spread up the block only to be mended.  */
static void update_liveness(mc_function *fn, auto_vec<seam, 16> *seams)
{
    auto rank = [](const seam &each) { return each.next; };
    std::sort(seams->begin(), seams->end(),
              [&](const seam &a, const seam &b) { return rank(a) > rank(b); });
    for (seam each : *seams) {
        if (each.next != NO_ID && mc_at(fn, each.next)->block == NO_ID)
            each.next = mc_next_left(fn, each.next);
        mc_update_liveness(fn, each.block, each.next);
    }
}

/* A note or a debug instruction, and how many of the reordered instructions come before it.  */
struct bystander {
    rtx_insn *insn;
    uint32_t rank;
};

/* Notes keep their places.  Debug instructions keep their order, and each follows the instructions
   whose results it names, and the stores that came before it.  So at each statement a debugger finds
   in memory what the earlier ones have put there.  */
static void reorder(machine_session *s, const mc_change *change)
{
    mc_function *fn = &s->fn;
    for (uint32_t i = 0; i < change->n_ordered; i++)
        s->slots.at[change->order[i]] = i;
    block_id b = mc_at(fn, change->first)->block;
    rtx_insn *last = PREV_INSN(s->rtl.at[change->first]), *rest = s->rtl.at[change->first];
    auto_vec<bystander, 32> notes, debug;
    insn_id id = change->first;
    for (uint32_t seen = 0, slot = 0, floor = 0; seen < change->n_ordered; rest = NEXT_INSN(rest))
        if (NONDEBUG_INSN_P(rest)) {
            slot = s->slots.at[id];
            floor = mc_at(fn, id)->traits & MC_WRITES_MEMORY ? MAX(floor, slot + 1) : floor;
            id = mc_at(fn, id)->next;
            seen++;
        } else if (DEBUG_INSN_P(rest)) {
            floor = MAX(floor, MIN(slot + 1, seen));
            floor = MAX(floor, s->binds ? binds_latest_slot(s, rest) + 1 : 0);
            debug.safe_push({rest, floor});
        } else
            notes.safe_push({rest, seen});

    basic_block block = BASIC_BLOCK_FOR_FN(cfun, b);
    bool ends_block = BB_END(block) == (rest ? PREV_INSN(rest) : get_last_insn());
    auto append = [&last](rtx_insn *insn) {
        SET_PREV_INSN(insn) = last;
        SET_NEXT_INSN(last) = insn;
        last = insn;
    };
    const bystander *note = notes.begin(), *bind = debug.begin();
    for (uint32_t i = 0; i < change->n_ordered; i++) {
        insn_id placed = change->order[i];
        append(s->rtl.at[placed]);
        mc_unlink(fn, placed);
        mc_link(fn, placed, b, id);
        s->slots.at[placed] = NO_ID;
        for (; bind != debug.end() && bind->rank == i + 1; bind++)
            append(bind->insn);
        for (; note != notes.end() && note->rank == i + 1; note++)
            append(note->insn);
    }
    SET_NEXT_INSN(last) = rest;
    if (rest)
        SET_PREV_INSN(rest) = last;
    else
        set_last_insn(last);
    if (ends_block)
        BB_END(block) = last;
    df_set_bb_dirty(block);
}

static void log_change(const applier *a, const draft *refused)
{
    FILE *dump = a->s->context->dump;
    fprintf(dump, "%s%s\n", refused ? "refused: " : "", change_names[a->change->kind]);
    for (const draft &d : a->drafts) {
        if (refused && &d != refused)
            continue;
        if (d.id != NO_ID && (d.is_gone || d.pattern != d.old_pattern))
            log_pattern(dump, '-', d.insn, d.old_pattern);
        if (d.pattern && needs_installing(d))
            log_pattern(dump, '+', d.insn, d.pattern);
    }
    for (uint32_t i = 0; !refused && i < a->change->n_ordered; i++)
        fprintf(dump, "%s%d%s", i ? " " : "  order: ", INSN_UID(a->s->rtl.at[a->change->order[i]]),
                i + 1 == a->change->n_ordered ? "\n" : "");
}

static void commit(applier *a)
{
    machine_session *s = a->s;
    auto_vec<seam, 16> seams;
    for (const draft &d : a->drafts) {
        if (d.id == NO_ID || d.pattern == d.old_pattern)
            continue;
        mc_regs old_writes = mc_at(&s->fn, d.id)->writes;
        if (!d.is_gone) {
            renew_notes(d.insn);
            df_insn_rescan(d.insn);
            machine_describe(s, d.id);
            seams.safe_push({mc_at(&s->fn, d.id)->block, d.id});
        }
        if (s->binds)
            binds_rewritten(s, d.id, old_writes, &d.names);
    }
    rearrange(a, &seams);
    if (a->change->n_ordered)
        reorder(s, a->change);
    if (s->fn.tracks_liveness)
        update_liveness(&s->fn, &seams);
    s->changed = true;
}

bool machine_apply(mc_function *fn, const mc_change *change)
{
    machine_session *s = session_of(fn);
    fn->refused = NO_ID;
    if (s->is_optional && !may_change())
        return false;
    applier a;
    a.s = s;
    a.change = change;
    draft_renamings(&a);
    for (uint32_t i = 0; i < change->n_edits; i++)
        draft_edit(&a, &change->edits[i]);
    for (const draft &d : a.drafts)
        if (d.id != NO_ID)
            s->slots.at[d.id] = NO_ID;
    const draft *refused = install_all(&a);
    if (s->context->dump)
        log_change(&a, refused);
    if (refused) {
        fn->refused = refused->id;
        return false;
    }
    if (s->is_optional)
        note_change(change->kind, change->n_ordered     ? s->rtl.at[change->first]
                                  : a.drafts.is_empty() ? s->rtl.at[change->edits[0].insn]
                                                        : a.drafts.last().insn);
    commit(&a);
    return true;
}
