#include "core/abi/conventions.h"

#include <assert.h>

#define RANGE(first, last) ((UINT32_C(2) << (last)) - (UINT32_C(1) << (first)))

const abi_description abi_descriptions[ABI_CONVENTIONS] = {
    [ABI_PRESERVE_NONE] = {"preserve_none", RANGE(29, 29), 0, true},
    [ABI_PRESERVE_MOST] = {"preserve_most", RANGE(9, 15) | RANGE(19, 29), RANGE(8, 15), false},
};

/* Those that an ordinary callee keeps come first, so that arguments survive calls to helpers.  */
static const uint8_t argument_order[] = {20, 21, 22, 23, 24, 25, 26, 27, 28, 0,  1, 2,
                                         3,  4,  5,  6,  7,  10, 11, 12, 13, 14, 9, 15};

/* Clang leaves narrow integers to the standard convention.  */
static const abi_registers NARROW_REGISTERS = RANGE(0, 7);

abi_place abi_place_argument(abi_argument argument, abi_registers *taken)
{
    assert(argument.words <= ABI_ARGUMENT_WORDS);
    abi_registers available = ~*taken & (argument.narrow ? NARROW_REGISTERS : UINT32_MAX);
    abi_place place = {0};
    for (unsigned i = 0; i < sizeof argument_order && place.count < argument.words; i++) {
        abi_registers candidate = UINT32_C(1) << argument_order[i];
        if (available & candidate) {
            place.registers[place.count++] = argument_order[i];
            *taken |= candidate;
        }
    }
    return place;
}

abi_registers abi_argument_registers(void)
{
    abi_registers all = 0;
    for (unsigned i = 0; i < sizeof argument_order; i++)
        all |= UINT32_C(1) << argument_order[i];
    return all;
}
