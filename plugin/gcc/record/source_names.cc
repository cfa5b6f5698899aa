#include "gcc/gcc.h"
#include "langhooks.h"

#include "gcc/record/parts.h"

const char *words(arena *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = xvasprintf(format, arguments);
    va_end(arguments);
    char *kept = (char *)memcpy(ARENA_RAW(pool, char, strlen(text) + 1), text, strlen(text) + 1);
    free(text);
    return kept;
}

/* True for a place in a library's header, unless the current function is that library's too.  */
static bool is_foreign(location_t where)
{
    return expand_location(where).sysp &&
           !expand_location(DECL_SOURCE_LOCATION(current_function_decl)).sysp;
}

location_t user_location(const rtx_insn *insn)
{
    location_t where = INSN_LOCATION(insn);
    for (tree scope = LOCATION_BLOCK(where);
         scope && TREE_CODE(scope) == BLOCK && is_foreign(where); scope = BLOCK_SUPERCONTEXT(scope))
        if (inlined_function_outer_scope_p(scope))
            where = BLOCK_SOURCE_LOCATION(scope);
    where = LOCATION_LOCUS(where);
    return where > BUILTINS_LOCATION && !is_foreign(where) ? where : UNKNOWN_LOCATION;
}

const char *name_line(arena *pool, location_t where, location_t from)
{
    expanded_location there = expand_location(where), here = expand_location(from);
    if (!there.file || (here.file && !strcmp(there.file, here.file)))
        return words(pool, "line %d", there.line);
    return words(pool, "%s:%d", lbasename(there.file), there.line);
}

static const char *declared_name(arena *pool, tree decl)
{
    /* A part of an aggregate that has become a variable of its own.  */
    if (VAR_P(decl) && DECL_HAS_DEBUG_EXPR_P(decl))
        return user_name(pool, DECL_DEBUG_EXPR(decl));
    decl = DECL_ORIGIN(decl);
    const char *name = DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : nullptr;
    if (!name || is_foreign(DECL_SOURCE_LOCATION(decl)))
        return nullptr;
    return !DECL_ARTIFICIAL(decl) || !strcmp(name, "this") ? name : nullptr;
}

static const char *member_name(arena *pool, tree reference)
{
    tree object = TREE_OPERAND(reference, 0), field = TREE_OPERAND(reference, 1);
    bool through_pointer = TREE_CODE(object) == MEM_REF && integer_zerop(TREE_OPERAND(object, 1)) &&
                           TREE_CODE(TREE_OPERAND(object, 0)) != ADDR_EXPR;
    const char *whole = user_name(pool, through_pointer ? TREE_OPERAND(object, 0) : object);
    if (!whole || !DECL_NAME(field))
        return through_pointer ? nullptr : whole;
    return words(pool, "%s%s%s", whole, through_pointer ? "->" : ".",
                 IDENTIFIER_POINTER(DECL_NAME(field)));
}

const char *user_name(arena *pool, tree expression)
{
    switch (expression ? TREE_CODE(expression) : ERROR_MARK) {
    case SSA_NAME:
        return user_name(pool, SSA_NAME_VAR(expression));
    case VAR_DECL:
    case PARM_DECL:
        return declared_name(pool, expression);
    case COMPONENT_REF:
        return member_name(pool, expression);
    case ARRAY_REF: {
        const char *array = user_name(pool, TREE_OPERAND(expression, 0));
        tree index = TREE_OPERAND(expression, 1);
        if (!array || !tree_fits_shwi_p(index))
            return nullptr;
        return words(pool, "%s[" HOST_WIDE_INT_PRINT_DEC "]", array, tree_to_shwi(index));
    }
    case MEM_REF:
        if (TREE_CODE(TREE_OPERAND(expression, 0)) != ADDR_EXPR)
            return nullptr;
        return user_name(pool, TREE_OPERAND(TREE_OPERAND(expression, 0), 0));
    default:
        return nullptr;
    }
}

const char *callee_name(arena *pool, const rtx_insn *call)
{
    rtx target = XEXP(get_call_rtx_from(call), 0), address = XEXP(target, 0);
    tree decl = SYMBOL_REF_P(address) ? SYMBOL_REF_DECL(address) : MEM_EXPR(target);
    if (!decl || TREE_CODE(decl) != FUNCTION_DECL)
        return SYMBOL_REF_P(address) ? targetm.strip_name_encoding(XSTR(address, 0)) : nullptr;
    if (fndecl_built_in_p(decl, BUILT_IN_NORMAL) && SYMBOL_REF_P(address))
        return targetm.strip_name_encoding(XSTR(address, 0));
    /* A clone goes by its origin's name, and only the front end can name a constructor.  */
    if (DECL_CXX_CONSTRUCTOR_P(decl) || DECL_CXX_DESTRUCTOR_P(decl) ||
        !DECL_NAME(DECL_ORIGIN(decl)))
        return words(pool, "%s", lang_hooks.decl_printable_name(decl, 0));
    return IDENTIFIER_POINTER(DECL_NAME(DECL_ORIGIN(decl)));
}
