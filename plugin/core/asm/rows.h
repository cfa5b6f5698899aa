/* Decides where the line table needs a new row as a function is written out.  */
#pragma once

#include <stdbool.h>

typedef struct asm_position {
    const char *file; /* Compared by address.  Null if the position is unknown.  */
    int line, column;
    int discriminator; /* Tells apart the blocks of one line.  */
} asm_position;

typedef struct asm_rows {
    asm_position last; /* The latest row.  */
    bool by_column;    /* A change of column alone makes a row.  */
    bool forced;       /* The next known position makes a row, whatever it is.  */
    unsigned entry_marks;
} asm_rows;

typedef enum asm_row {
    ASM_ROW_NONE,
    ASM_ROW_CONTINUATION, /* The same place in another block: no spot for a breakpoint.  */
    ASM_ROW_STATEMENT
} asm_row;

/* Moves on to code from POSITION, and says which row that needs.  */
asm_row asm_rows_advance(asm_rows *rows, asm_position position);

/* Passes the end of the prologue or the start of the body, which come in either order.  Debuggers
   take the row after both for the place to stop on entry.  */
void asm_rows_pass_entry_mark(asm_rows *rows);
