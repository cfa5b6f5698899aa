/* Value numbering along the dominator tree.  Two expressions get one *value* if they are sure to be
   equal: they apply one operation to the same values, or are the same base plus the same offset, or
   come to the same number.  A load has the value that the nearest access to the same bytes had, if
   no store in between can have changed them.  */
#pragma once

#include "core/ssa/ssa.h"

typedef uint32_t value_id;

typedef struct vn_value {
    /* As in a node.  An EX_ADD without B is A plus LABEL.  */
    uint64_t label;
    value_id a, b;
    ex_type type;
    uint8_t operation;
    bool is_constant;
} vn_value;

/* A load or a store.  */
typedef struct vn_access {
    value_id address, content;
    node_id node;
    name_id memory;   /* After it.  */
    name_id previous; /* For a store: memory before it.  */
} vn_access;

typedef struct vn_write {
    node_id node;
    value_id address, value; /* The address is NO_ID for a variable.  */
} vn_write;

typedef struct numbering {
    ssa_form ssa;
    VEC(vn_value) values;
    value_id *table;
    uint32_t table_mask;
    /* By name: its value, or for memory the store that made it.  NO_ID if there is none yet.  */
    id_vec meanings;
    VEC(vn_access) accesses;
    scoped_map last_access; /* By the value that stands for an address and a size.  */

    /* Of the instruction that was last evaluated.  */
    node_id first;
    id_vec node_values;
    VEC(vn_write) writes;
    value_id loaded_from; /* The address of its last load.  */
} numbering;

void vn_start(numbering *n, const ex_function *fn);

/* Moves on to BLOCK, as ssa_enter does.  */
void vn_enter(numbering *n, block_id block);

/* Numbers the nodes of ID.  vn_commit then carries out its writes, even if it has been rewritten
   in between.  */
void vn_evaluate(numbering *n, insn_id id);
void vn_commit(numbering *n, insn_id id);

static inline const vn_value *vn_at(const numbering *n, value_id value)
{
    return &n->values.at[value];
}

static inline value_id vn_of_node(const numbering *n, node_id node)
{
    return n->node_values.at[node - n->first];
}

/* NO_ID if nothing has read the name, and no instruction gave it a value.  */
static inline value_id vn_of_name(const numbering *n, name_id name)
{
    return name < n->meanings.len ? n->meanings.at[name] : NO_ID;
}

/* Gives the value to which VALUE adds *OFFSET.  That is NO_ID for a number.  */
value_id vn_base(const numbering *n, value_id value, int64_t *offset);

enum { VN_MOST_PIECES = 4 };

typedef struct vn_piece {
    value_id value;
    uint32_t offset, size;
} vn_piece;

/* Finds narrower stores that, between them, made each byte that LOAD reads.  Gives their number, or
   0, and puts them into PIECES in the order of their addresses.  */
unsigned vn_find_pieces(numbering *n, node_id load, vn_piece pieces[VN_MOST_PIECES]);

/* True if the stores since the last join or barrier leave alone what LOAD reads.  That is the last
   load of the instruction that was evaluated, which may have been rewritten since.  */
bool vn_passes_recent_stores(numbering *n, node_id load);
