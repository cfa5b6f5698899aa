/* What registers and memory hold, as terms, at each point of a walk down the dominator tree.
   same_values.h has the proof that this serves.  */
#pragma once

#include "core/cfg/dom.h"
#include "core/check/same_values.h"
#include "core/support/scoped_map.h"

/* A state of memory: another one with a store made, or with whatever lies between a join and its
   immediate dominator, or one of which nothing is known.  */
typedef struct kv_memory {
    uint32_t previous; /* NO_ID for the last kind.  */
    block_id join;     /* NO_ID but for the second.  */
    uint32_t access, bits;
    alg_term address, value;
} kv_memory;

/* What an address held in a state of memory.  */
typedef struct kv_sighting {
    uint32_t memory;
    alg_term content;
} kv_sighting;

typedef struct known_values {
    const sv_problem *problem;
    algebra algebra;
    dom_tree dom;
    id_vec *merged; /* By block: the registers whose assignments meet there.  */
    /* By register, with memory after the last: its term.  */
    scoped_map held;
    /* A register that this lacks, or that is not followed from block to block, has a term that
       lasts only for one era.  */
    uint32_t era, *eras;
    alg_term *passing;
    VEC(kv_memory) memories;
    VEC(kv_sighting) sightings;
    scoped_map last_sighting; /* By the pair of an address and a width.  */
    bool is_frame_steady[2];
    uint32_t *visits, n_searches; /* By block: the last search that met it.  */
    id_vec pending;
} known_values;

void kv_start(known_values *k, const sv_problem *problem, arena *pool);

/* Moves on to BLOCK, which is the next in K->dom.preorder.  */
void kv_enter(known_values *k, block_id block);

alg_term kv_read(known_values *k, uint32_t reg);
void kv_write(known_values *k, uint32_t reg, alg_term value);

alg_term kv_load(known_values *k, const eq_token *token, alg_term address);
void kv_store(known_values *k, const eq_token *token, alg_term address, alg_term value);

/* True if INSN of CODE may change any memory and any hard register.  kv_pass_effect then forgets
   those.  */
bool kv_has_effect(const eq_code *code, const eq_insn *insn);
void kv_pass_effect(known_values *k);

/* True if all paths from the end of FROM come to TO, without a cycle or an effect.  */
bool kv_must_reach(known_values *k, block_id from, block_id to);
