/* The walk over the parts of an RTL expression.  The checkers use GCC's, so as to share nothing.  */
#pragma once

/* Calls VISIT with the place of each expression directly within X.  */
template <typename visitor> inline void each_part(rtx x, visitor &&visit)
{
    const char *format = GET_RTX_FORMAT(GET_CODE(x));
    for (int i = 0; format[i]; i++)
        if (format[i] == 'e' && XEXP(x, i))
            visit(&XEXP(x, i));
        else if (format[i] == 'E')
            for (int k = 0; k < XVECLEN(x, i); k++)
                visit(&XVECEXP(x, i, k));
}

/* Calls VISIT with PLACE, and if that returns true, goes on to the parts of what is then there.  The
   parts of a constant are left out.  */
template <typename visitor> void walk_rtl(rtx *place, visitor &&visit)
{
    if (*place && visit(place) && !REG_P(*place) && !CONSTANT_P(*place))
        each_part(*place, [&](rtx *part) { walk_rtl(part, visit); });
}

/* Calls VISIT with X and with each expression within it.  */
template <typename visitor> void each_expression(const_rtx x, visitor &&visit)
{
    rtx whole = const_cast<rtx>(x);
    walk_rtl(&whole, [&](rtx *place) { return visit(*place), true; });
}

/* The place of the first expression in *PLACE that is WANTED, or null.  */
template <typename predicate> rtx *find_expression(rtx *place, predicate &&wanted)
{
    rtx *found = nullptr;
    walk_rtl(place, [&](rtx *part) { return !(found = found || !wanted(*part) ? found : part); });
    return found;
}
