/* Standing in for a hook of the target.  */
#ifndef RTLBE_TARGET_HOOKS_H
#define RTLBE_TARGET_HOOKS_H

/* Puts OURS in HOOK, and gives what was there.  */
template <typename function> function *replace_hook(function *&hook, function *ours)
{
    function *stock = hook;
    hook = ours;
    return stock;
}

#endif
