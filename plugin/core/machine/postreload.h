/* The clean-up of allocated code.  */
#pragma once

#include "core/machine/mcode.h"

/* The kinds of work, each of which one of GCC's flags turns off.  */
typedef struct mc_work {
    bool dead_code, dead_stores, copies, repeats, extensions, write_back;
    bool pairs, distant_pairs;
    bool masks_read_all; /* For a proof that does not know which bits a mask leaves unread.  */
} mc_work;

void mc_clean_up(mc_function *fn, const mc_work *work);

/* The phases.  All but mc_forward_values need liveness.  */

/* dead_code.c.  */
void mc_remove_dead_code(mc_function *fn);
bool mc_remove_dead_stores(mc_function *fn);

/* folding.c.  */
void mc_fold_locally(mc_function *fn, const mc_work *work);
void mc_fold_broadcasts(mc_function *fn);

/* forwarding.c.  It leaves liveness out of date, and needs it only for WORK->repeats.  */
void mc_forward_values(mc_function *fn, const mc_work *work);

/* extensions.c.  It leaves liveness out of date if it gives true.  */
bool mc_remove_known_extensions(mc_function *fn);

/* pairing.c.  */
void mc_form_pairs(mc_function *fn, const mc_work *work);

/* write_back.c.  */
void mc_chain_write_backs(mc_function *fn);
void mc_form_write_backs(mc_function *fn);
