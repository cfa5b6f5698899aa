/* preserve_none and preserve_most, as Clang 19 has them for AArch64 Linux: which registers a call
   keeps, and which carry its arguments.  */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { ABI_PRESERVE_NONE, ABI_PRESERVE_MOST, ABI_CONVENTIONS } abi_convention;

/* Bit N stands for xN, or for vN.  */
typedef uint32_t abi_registers;

typedef struct {
    const char *name;
    abi_registers general_kept, vector_kept; /* Of a vector register, the low 64 bits.  */
    bool moves_arguments;                    /* They go where abi_place_argument says.  */
} abi_description;

extern const abi_description abi_descriptions[ABI_CONVENTIONS];

enum { ABI_ARGUMENT_WORDS = 2 };

/* So many words of preserve_none's arguments fit in x20-x28 and x0-x7, which lazy binding keeps.  */
enum { ABI_WORDS_SAFE_FROM_RESOLVER = 17 };

/* An argument that the standard convention would pass in general registers, if it had enough.  */
typedef struct {
    unsigned words;
    bool narrow; /* Clang passes it as an integer of 1, 8 or 16 bits.  */
} abi_argument;

/* The registers of an argument's first COUNT words.  The other words go on the stack.  */
typedef struct {
    unsigned count;
    uint8_t registers[ABI_ARGUMENT_WORDS];
} abi_place;

/* Where preserve_none passes ARGUMENT, after others that have *TAKEN some registers, which it adds
   to.  The address of a result in memory counts as the first argument.  */
abi_place abi_place_argument(abi_argument argument, abi_registers *taken);

/* Every register that abi_place_argument can give.  */
abi_registers abi_argument_registers(void);
