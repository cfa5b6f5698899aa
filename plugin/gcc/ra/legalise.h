/* Changes instructions, still on pseudos, until allocating registers is all that they need.  Each
   function changes INSN, and puts what else it takes just before and after it.  */
#pragma once

#include "gcc/ra/stack.h"

/* Like extract_facts, without the alternatives of an asm that have been abandoned.  */
const pattern_facts *remaining_facts(legaliser *fixes, rtx_insn *insn);

/* Exchanges INSN's operand FIRST with the next, in their duplicates too.  */
void swap_commutative_pair(rtx_insn *insn, unsigned first);

/* Brings INSN, whose operands are in recog_data and fit no alternative, a step closer to one.  */
void legalise_operands(legaliser *fixes, rtx_insn *insn, const pattern_facts *facts);

/* Puts a pseudo in the place of a hard register as INSN's result, if only that keeps an alternative
   with a tie from being one of VIABLE.  Gives false if it changes nothing, recog_data included.  */
bool free_hard_output(legaliser *fixes, rtx_insn *insn, const pattern_facts *facts,
                      alternative_set viable);

/* Puts a pseudo in the place of an operand of the asm INSN that is in a register which it also
   clobbers, as GCC 14's early_ra can leave one.  Gives false if it changes nothing.  */
bool free_clobbered_operand(legaliser *fixes, rtx_insn *insn, const pattern_facts *facts);

/* Replaces X, a register or subreg that INSN has in ROLE and that we cannot allocate as it stands,
   by a new pseudo.  */
void legalise_register(legaliser *fixes, rtx_insn *insn, rtx x, unsigned role);

/* Gives PSEUDO a place in the frame for all of its life.  */
void keep_in_memory(legaliser *fixes, rtx pseudo);

/* For an instruction that needs more registers than the allocator could find: moves an operand of
   an asm to memory, sets aside hard registers that are live across it, or turns to its other
   alternatives.  Failing all that, it gives an error and empties the instruction.  */
void relieve_insn(legaliser *fixes, const reading *r, insn_id id);

/* Puts the anchors of all routes in pseudos, since an instruction has no spare register for one.  */
void give_frame_bases(legaliser *fixes, const reading *r, const settlement *settled);

/* Brings the CFG up to date with the changes.  */
void settle_changes(legaliser *fixes);
