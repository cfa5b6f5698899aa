#include "core/asm/rows.h"

static bool has_moved(const asm_rows *rows, asm_position to)
{
    return to.file != rows->last.file || to.line != rows->last.line ||
           (rows->by_column && to.column != rows->last.column);
}

asm_row asm_rows_advance(asm_rows *rows, asm_position position)
{
    if (!position.file)
        return ASM_ROW_NONE;
    if (rows->forced || has_moved(rows, position)) {
        rows->forced = false;
        rows->last = position;
        return ASM_ROW_STATEMENT;
    }
    if (position.discriminator == rows->last.discriminator)
        return ASM_ROW_NONE;
    rows->last.discriminator = position.discriminator;
    return ASM_ROW_CONTINUATION;
}

void asm_rows_pass_entry_mark(asm_rows *rows)
{
    rows->forced |= ++rows->entry_marks == 2;
}
