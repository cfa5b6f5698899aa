/* usage: random-problems FIRST END
   Prints the unit tests' random functions for those seeds, as a file of problems.  */
#include <stdlib.h>

#include "../unit/support/random_function.h"
#include "core/ra/model/text.h"
#include "core/support/format.h"

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: random-problems FIRST END\n", stderr);
        return EXIT_FAILURE;
    }
    arena pool = {0};
    ra_write_header(stdout);
    for (long seed = strtol(argv[1], NULL, 10); seed < strtol(argv[2], NULL, 10); seed++) {
        ra_problem problem = random_function((uint64_t)seed, &pool);
        problem.name = arena_printf(&pool, "seed%ld", seed);
        ra_write_problem(stdout, &problem, &pool);
        arena_reset(&pool);
    }
    ra_write_trailer(stdout);
    arena_release(&pool);
    return EXIT_SUCCESS;
}
