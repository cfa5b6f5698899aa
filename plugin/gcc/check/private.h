/* The proof that the allocated function computes what the original did.  Its readers of RTL use
   nothing of the allocator's.

   snapshot.cc   copies the old function
   values.cc     gives RTL expressions their symbolic values, and stores those
   insns.cc      runs one instruction, old or new or both
   slots.cc      reads the attributes and the tenants of spill slots
   allocation.cc runs the blocks and edges, and asks the core for the proof
   rules.cc      tests what each new instruction must satisfy on its own  */
#pragma once

#include "gcc/passes.h"

extern "C" {
#include "core/check/pending_stores.h"
#include "core/check/slot_rules.h"
}

/* Sizes and offsets are linear in the SVE vector length, so they are checked at its two ends.  */
enum { SHORTEST_VECTOR = 0, LONGEST_VECTOR = 15 };

/* An instruction as it was.  */
struct old_insn {
    rtx pattern, usage;
    rtx constant; /* What a note says that its result is, or null.  */
    int uid, code;
    bool loads_argument; /* From a stack slot that may serve as the pseudo's home.  */
    bool may_throw;      /* By a trap, whose handler must run even if the result is unused.  */
    bool writes_back, is_jump, is_call, survives;
};

struct old_block {
    basic_block block;
    uint32_t first, end;
};

struct ra_check {
    arena pool;
    VEC(old_insn) insns;
    old_block *blocks;      /* By index.  */
    uint32_t *insn_at;      /* By UID, or NO_ID.  */
    uint32_t *pseudo_bytes; /* By register number: where it begins in CHECK_PSEUDOS.  */
    int n_blocks, n_uids;
    HARD_REG_SET written;
    poly_int64 locals_start; /* All that the allocator puts in the frame lies below this.  */
};

/* Copies the current function.  */
ra_check *check_take_snapshot(void);

/* The old form of INSN, or null if it is new.  */
old_insn *check_old_form(const ra_check *old, const rtx_insn *insn);

/* The one SET of PATTERN, if all else in it is a USE or a CLOBBER.  */
rtx check_only_set(rtx pattern);

/* The constant that a note gives as INSN's result, or null.  */
rtx check_noted_constant(const rtx_insn *insn);

/* True if X is the frame or argument pointer, perhaps plus a constant.  */
bool check_is_frame_address(const_rtx x);

/* Adds to SET the hard registers that PATTERN sets, clobbers or writes back.  */
void check_add_written(HARD_REG_SET *set, const_rtx pattern);

enum check_side { OLD, NEW };

struct check_effect {
    check_place place;
    unsigned size;
    check_value value;
};

/* A goal, for its report.  */
struct check_subject {
    const rtx_insn *insn;
    const_rtx wanted, found;
};

/* One check of the function, at one vector length.  */
struct check_run {
    const ra_check *old;
    arena *pool;
    checker *core;
    int vector_length;
    bool scalable; /* Something has depended on the vector length.  */
    bool failed;

    /* Offsets from the soft frame pointer.  */
    int64_t spill_low, spill_high, arguments, stack_pointer, frame_pointer;
    hash_set<int_hash<check_place, 0, 1>> homes; /* The granules that loads_argument names.  */
    VEC(rtx) symbols;
    hash_map<const void *, uint32_t> symbol_ids;

    const rtx_insn *insn;
    uint32_t epoch;            /* Loads are alike only between the same two old instructions.  */
    VEC(check_effect) effects; /* Of the current instruction, to take place all at once.  */
    check_pending_stores pending;
    VEC(check_subject) subjects;
};

/* Values.  Granules count from the least significant, and MODE is that of X unless X has none.  */

int64_t check_evaluate(check_run *run, poly_int64 x);
unsigned check_granules(check_run *run, machine_mode mode);
unsigned check_width(check_run *run, machine_mode mode, unsigned granule);
check_value check_value_of(check_run *run, check_side side, rtx x, machine_mode mode,
                           unsigned granule);

check_place check_pseudo_place(const check_run *run, const_rtx pseudo, unsigned granule);

/* What the write-back address of MEM leaves in its base register.  */
check_value check_written_back(check_run *run, check_side side, rtx mem);

/* The address of MEM, and of the least significant byte of one of its granules.  */
check_value check_start_of(check_run *run, check_side side, rtx mem);
check_value check_address_of(check_run *run, check_side side, rtx mem, unsigned granule);

/* True if the new MEM lies in the spill area.  */
bool check_is_spill(check_run *run, rtx mem);

/* The place of a granule of MEM if that is in the spill area or a home, or else NO_ID.  */
check_place check_slot_place(check_run *run, rtx mem, unsigned granule);

/* Makes the old MEM a home.  It holds what check_home_value says from the entry on.  */
void check_add_home(check_run *run, rtx mem);
check_value check_home_value(check_run *run, rtx mem, unsigned granule);

/* What register REGNO holds at the start of every block, or nothing if that varies.  */
check_value check_pinned_value(const check_run *run, unsigned regno);

/* Adds the effect of writing VALUE to a granule of X, which is a register, a subreg or a slot.
   Granule 0 comes first, and spoils the rest of each register that X touches.  */
void check_assign(check_run *run, check_side side, rtx x, unsigned granule, check_value value);

/* Instructions.  */

void check_fail(check_run *run, const char *format, ...) ATTRIBUTE_PRINTF_2;

/* States that the old WANTED and the new FOUND are equal now.  */
void check_same(check_run *run, rtx wanted, rtx found);

/* Both programs get one new value in the register REG.  */
void check_define(check_run *run, rtx reg);

/* The registers that code outside the function reads are the same in both programs.  */
void check_same_globals(check_run *run);

/* Destroys all but the low KEPT granules of the REGISTERS, bar the stack and frame pointers.  */
void check_destroy_registers(check_run *run, HARD_REG_SET registers, unsigned kept);

/* Makes the effects take place.  They stay listed until the next instruction.  */
void check_commit(check_run *run);

void check_run_deleted(check_run *run, const old_insn *old);
void check_run_added(check_run *run, rtx_insn *insn);
void check_run_surviving(check_run *run, const old_insn *old, rtx_insn *insn);

/* Looks at the slots of INSN, which was OLD or else is new, just before it runs.  */
void check_slots_in(check_run *run, const old_insn *old, rtx_insn *insn);

/* Tells the core which pseudos may have one slot where slots are not shared.  */
void check_find_webs(check_run *run);

/* Tests every instruction on its own.  False if one has been reported.  */
bool check_rules(const ra_check *old);
