/* The kinds of optional change that the passes make.  */
#pragma once

/* KIND (id, pass, what `stats' and the dumps call it)  */
#define CHANGE_KINDS(KIND)                                                                         \
    KIND(VALUE_REUSED, CSE, "value reused")                                                        \
    KIND(LOAD_REUSED, CSE, "load replaced by a known value")                                       \
    KIND(LOAD_ASSEMBLED, CSE, "load assembled from stored pieces")                                 \
    KIND(COPY_PROPAGATED, CSE, "operands read from earlier holders")                               \
    KIND(DEFINITION_ABSORBED, CSE, "definition merged into its copy")                              \
    KIND(FIRST_LANE, CSE, "first lane read in place")                                              \
    KIND(NUMBER_PROPAGATED, CSE, "operand made an immediate")                                      \
    KIND(NUMBER_FOLDED, CSE, "expression made a number")                                           \
    KIND(BRANCH_FOLDED, CSE, "branch decided")                                                     \
    KIND(NEAR_CONSTANT, CSE, "constant made from a near one")                                      \
    KIND(VALUE_HOISTED, CSE, "value made in a common dominator")                                   \
    KIND(LOAD_HOISTED, CSE, "load made before a loop")                                             \
    KIND(BASE_MADE, CSE, "base made before a loop")                                                \
    KIND(BASE_USED, CSE, "address indexed from such a base")                                       \
    KIND(OFFSET_FOLDED, CSE, "base and offset read in place of their sum")                         \
    KIND(SUM_REMADE, CSE, "base plus offset made again where it is read")                          \
    KIND(ASSIGNMENT_REPEATED, CSE, "repeated assignment removed")                                  \
    KIND(UNREAD_ASSIGNMENT, CSE, "unread assignment removed")                                      \
    KIND(FRAME_DROPPED, CSE, "unused locals dropped from the frame")                               \
    KIND(DEAD_CODE, POSTRELOAD, "dead instruction removed")                                        \
    KIND(DEAD_STORE, POSTRELOAD, "dead store removed")                                             \
    KIND(COPY_INTO_DEFINITION, POSTRELOAD, "copy folded into its definition")                      \
    KIND(COPY_INTO_USES, POSTRELOAD, "copy folded into its uses")                                  \
    KIND(COPY_BYPASSED, POSTRELOAD, "copy bypassed")                                               \
    KIND(COPY_BEFORE_WRITE_BACK, POSTRELOAD, "copy and write-back made an addition")               \
    KIND(ADDITION_INTO_USES, POSTRELOAD, "addition folded into its uses")                          \
    KIND(REPEATED_VALUE, POSTRELOAD, "repeated value removed")                                     \
    KIND(REPEATED_COMPARISON, POSTRELOAD, "repeated comparison removed")                           \
    KIND(REPEATED_LOAD, POSTRELOAD, "repeated load made a copy")                                   \
    KIND(COMPARISON_JOINED, POSTRELOAD, "comparison joined to a subtraction")                      \
    KIND(EXTENSION_INTO_USES, POSTRELOAD, "extension folded into its uses")                        \
    KIND(EXTENSION_INTO_LOAD, POSTRELOAD, "extension folded into a load")                          \
    KIND(EXTENSION_KNOWN, POSTRELOAD, "extension of an extended value removed")                    \
    KIND(EXTENSION_HOISTED, POSTRELOAD, "extension moved to rarer paths")                          \
    KIND(BROADCAST_INTO_LOAD, POSTRELOAD, "broadcast folded into a load")                          \
    KIND(PAIR, POSTRELOAD, "pair formed")                                                          \
    KIND(PAIR_GATHERED, POSTRELOAD, "far neighbours brought together")                             \
    KIND(PAIRS_REBASED, POSTRELOAD, "pairs formed on a new base")                                  \
    KIND(WRITE_BACK, POSTRELOAD, "addition made a write-back")                                     \
    KIND(WRITE_BACK_ACROSS, POSTRELOAD, "addition made a write-back in an earlier block")          \
    KIND(WRITE_BACK_CHAIN, POSTRELOAD, "addition made a chain of write-backs")                     \
    KIND(TAIL_COPIED, BBRO, "tail copied")                                                         \
    KIND(BLOCKS_ORDERED, BBRO, "blocks reordered")                                                 \
    KIND(SCHEDULED, SCHED, "region reordered")                                                     \
    KIND(SCHEDULED_RENAMING, SCHED, "region reordered, with other registers")

typedef enum change_kind {
#define KIND(id, pass, text) CHANGE_##id,
    CHANGE_KINDS(KIND)
#undef KIND
        CHANGE_KIND_COUNT
} change_kind;
