/* Runs a block's steps on values.  */
#pragma once

#include "core/debug/history.h"

typedef struct vt_machine {
    vt_history *history;
    trie state;
    id_vec stack;
    uint32_t *slot_chains, slot_mask;
} vt_machine;

vt_machine vt_machine_start(vt_history *history);

/* Returns the state after BLOCK, and adds its changes to the history.  */
trie vt_run_block(vt_machine *m, block_id block, trie state);
