/* Standing in for a hook of the target.  */
#pragma once

/* Puts OURS in HOOK, and gives what was there.  */
template <typename function> function *replace_hook(function *&hook, function *ours)
{
    function *stock = hook;
    hook = ours;
    return stock;
}
