/* Assembles the commonest instructions of unoptimised code.  The GNU assembler tries each form of a
   mnemonic in turn, and reads a number several times as fast.  */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The word that the assembler makes of LINE, such as "ldr\tw0, [sp, 28]".  It is 0 for any line
   that is not known here, and for any that the assembler would reject or warn of.  */
uint32_t asm_encode(const char *line);

/* The same for a load or store of the low 1 << SCALE bytes of the general register DATA.  BASE is
   31 for the stack pointer.  */
uint32_t asm_encode_access(bool loads, unsigned scale, unsigned data, unsigned base,
                           int64_t offset);
