/* The expression model: a function before allocation, as `cse' sees it.

   The machine model has fixed sets of hard registers, and lists only a few operations.  Here there
   are any number of *variables*, and an instruction is a run of *nodes* in postfix:

       r3 = [r1 + 8] * r2       READ r1, NUMBER 8, ADD, LOAD, READ r2, MULTIPLY, SET r3

   All that an instruction writes takes effect at its end.  The host makes each change, and then
   reads the instruction again into new nodes.  */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "core/cfg/order.h"
#include "core/machine/change_kinds.h"

typedef uint32_t var_id, node_id, insn_id;
typedef uint16_t ex_type; /* The host's name for a machine mode.  */

typedef enum ex_operation {
    EX_READ,    /* Of the variable LABEL.  */
    EX_NUMBER,  /* LABEL, extended by its sign.  */
    EX_UNKNOWN, /* A value that equals no other.  */
    EX_LOAD,    /* LABEL bytes, or an unknown number if that is 0.  */

    /* Functions of their operands, told apart by LABEL.  The first four have 64 bits.  */
    EX_ADD,
    EX_MULTIPLY,
    EX_SHIFT_LEFT,
    EX_EXTEND,
    EX_PAGE,       /* The page that holds an address.  */
    EX_PAGE_SUM,   /* Its first operand, plus the place of the second within its page.  */
    EX_LOW_PART,   /* Of an integer.  */
    EX_FIRST_LANE, /* Of a vector, where that is its low part.  */
    EX_COMPARE,    /* Of two integers.  */
    EX_TEST,       /* A condition on what a comparison gives.  */
    EX_SELECT,     /* The second operand if the first is not 0, and otherwise the third.  */
    EX_PURE,       /* Any other.  */

    /* Statements, which have no value.  */
    EX_SET,   /* The variable LABEL.  */
    EX_STORE, /* At the first operand, the second, in LABEL bytes as for a load.  */
    EX_USE,
} ex_operation;

enum ex_node_trait {
    EX_PINNED = 1, /* It cannot be replaced.  */
    EX_COMMUTES = 2,
    EX_FOLDS = 4,        /* The host may know its value if its operands are numbers.  */
    EX_TAKES_NUMBER = 8, /* An immediate could stand in its place.  */
    EX_READ_ONLY = 16,   /* It loads what never changes.  */
    EX_CONSTANT = 32,    /* It has one value throughout the program.  */
    EX_RENAMES = 64,     /* Though pinned, it could read another variable.  */
};

typedef struct ex_node {
    uint64_t label;
    uint32_t size; /* Of its subtree, which ends with it.  */
    ex_type type;
    uint8_t operation, traits;
} ex_node;

enum ex_insn_trait {
    /* It does nothing but set one whole variable, by its last node.  */
    EX_ASSIGNS = 1,
    /* It may change memory and any hard register, and its results are not known.  */
    EX_BARRIER = 2,
    EX_CALLS = 4,
    EX_BRANCHES = 8,    /* It only jumps, to where the last node's operand says.  */
    EX_MOVABLE = 16,    /* It assigns, and could run anywhere: it neither loads nor traps.  */
    EX_ONLY_LOADS = 32, /* It assigns what it loads, perhaps extended or broadcast.  */
    EX_GONE = 64,
};

typedef struct ex_insn {
    node_id first, end;
    block_id block;
    uint32_t traits;
} ex_insn;

typedef struct ex_variable {
    uint32_t n_reads, n_writes;
    bool is_integer;
} ex_variable;

typedef struct ex_block {
    insn_id first, end; /* Those that are added later are not among these.  */
    float frequency;
} ex_block;

/* NODE becomes: */
typedef struct ex_edit {
    node_id node;
    enum ex_form {
        EX_TO_VARIABLE, /* VAR; */
        EX_TO_LOW_PART, /* the low part of VAR; */
        EX_TO_NUMBER,   /* AMOUNT; */
        EX_TO_SUM,      /* VAR + AMOUNT; */
        EX_TO_INDEXED,  /* VAR + OTHER * AMOUNT; */
        EX_TO_COPY,     /* what OTHER is.  */
    } form;
    var_id var;
    node_id other;
    int64_t amount;
} ex_edit;

/* The low SIZE bytes of VAR, or of AMOUNT if that is NO_ID.  */
typedef struct ex_piece {
    var_id var;
    uint32_t size;
    int64_t amount;
} ex_piece;

typedef struct ex_function ex_function;

/* What the pass asks of the compiler.  Each of the first five is one change, and may be
   refused.  */
typedef struct ex_host {
    bool (*rewrite)(ex_function *fn, insn_id insn, const ex_edit *edits, uint32_t count,
                    change_kind kind);
    /* Sets a new variable, at the end of BLOCK, to what EDIT would make of a node of INSN.  With
       NO_ID for BLOCK, that is done just before INSN.  Gives NO_ID if it is refused.  */
    var_id (*insert)(ex_function *fn, block_id block, insn_id insn, const ex_edit *edit,
                     change_kind kind);
    /* Either INSN assigns what its variable holds already, or nothing reads that variable.  In the
       second case, HOLDER is NO_ID or a variable that can stand for it everywhere.  */
    bool (*remove)(ex_function *fn, insn_id insn, var_id holder, change_kind kind);
    /* Replaces the integer LOAD of INSN by PIECES, in the order of their addresses.  */
    bool (*assemble)(ex_function *fn, insn_id insn, node_id load, const ex_piece *pieces,
                     uint32_t count);
    /* Gives up the local variables' part of the frame, which no instruction names.  */
    void (*drop_frame)(ex_function *fn);

    /* False if the objects and the types keep STORE from changing what LOAD finds.  */
    bool (*may_conflict)(const ex_function *fn, node_id store, node_id load);
    /* Works out NODE on NUMBERS of TYPE.  For a test, those are what was compared.  */
    bool (*fold)(const ex_function *fn, node_id node, ex_type type, const int64_t numbers[2],
                 int64_t *result);
    /* How many instructions make NUMBER.  */
    unsigned (*cost)(ex_type type, int64_t number);
} ex_host;

struct ex_function {
    arena *pool;
    const ex_host *host;
    cfg_graph graph;
    ex_block *blocks;
    VEC(ex_insn) insns;
    VEC(ex_node) nodes;

    /* The hard registers come first, and the rest are *pseudos*.  */
    VEC(ex_variable) vars;
    var_id first_pseudo;
    /* To the locals and to the arguments.  No call changes them.  */
    var_id frame_pointers[2];
    ex_type address_type;

    /* A call may return twice, by a way that the flow graph does not show.  */
    bool has_hidden_edges;
};

static inline const ex_node *ex_at(const ex_function *fn, node_id id)
{
    return &fn->nodes.at[id];
}

static inline bool ex_is_pseudo(const ex_function *fn, var_id var)
{
    return var >= fn->first_pseudo;
}

/* Runs OPERAND over those of NODE, from the last to the first.  */
#define EX_EACH_OPERAND(operand, fn, node)                                                         \
    for (node_id operand = (node)-1; (operand) != (node)-ex_at(fn, node)->size;                    \
         (operand) -= ex_at(fn, operand)->size)

/* The operand before OPERAND.  The last operand of a node is the node before it.  */
static inline node_id ex_previous(const ex_function *fn, node_id operand)
{
    return operand - ex_at(fn, operand)->size;
}

/* For an instruction that assigns: its variable, and the expression.  */
static inline var_id ex_assigned(const ex_function *fn, insn_id insn)
{
    return (var_id)ex_at(fn, fn->insns.at[insn].end - 1)->label;
}

static inline node_id ex_source(const ex_function *fn, insn_id insn)
{
    return fn->insns.at[insn].end - 2;
}

/* For the host: adds SIGN times the reads and writes of INSN to their variables' counts.  */
static inline void ex_count(ex_function *fn, insn_id insn, int sign)
{
    for (node_id id = fn->insns.at[insn].first; id < fn->insns.at[insn].end; id++)
        if (ex_at(fn, id)->operation == EX_READ)
            fn->vars.at[ex_at(fn, id)->label].n_reads += (uint32_t)sign;
        else if (ex_at(fn, id)->operation == EX_SET)
            fn->vars.at[ex_at(fn, id)->label].n_writes += (uint32_t)sign;
}
