#include "gcc/gcc.h"

#include "gcc/passes.h"

static constexpr pass_place replacing(const char *first, const char *last = nullptr,
                                      const char *alternative = nullptr)
{
    return {pass_place::REPLACING, first, last ? last : first, alternative};
}

using pass_names = decltype(pass_place::absorbed);

static constexpr pass_place replacing_all(pass_names earlier, const char *last)
{
    return {pass_place::REPLACING, last, last, nullptr, earlier};
}

static constexpr pass_place replacing_twice(const char *first, pass_names later, const char *again)
{
    return {pass_place::REPLACING, first, first, nullptr, later, again};
}

[[maybe_unused]] static constexpr pass_place after(const char *name)
{
    return {pass_place::AFTER, name, name, nullptr};
}

static constexpr pass_place before(const char *name)
{
    return {pass_place::BEFORE, name, name, nullptr};
}

/* For a pass that replaces GCC's, that is whenever GCC's would run.  */
bool always(void)
{
    return true;
}

bool is_optimised(void)
{
    return optimize;
}

/* For a pass that checks its results as it goes, or has none to check.  */
const pass_checker own_checks = {};

const pass_spec pass_table[PASS_COUNT] = {
#define PASS(id, ...) {__VA_ARGS__},
#include "gcc/pass_list.h"
};
