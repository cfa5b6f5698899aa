/* Whoever calls these has not heard of preserve_none.  */
/* { dg-options "conventions -w" } */
#define NONE __attribute__((preserve_none))

NONE int main(void) /* { dg-error "preserve_none.* the main function" } */
{
    return 0;
}

NONE __attribute__((constructor)) void first(void) /* { dg-error "none.* starts" } */
{
}
NONE __attribute__((destructor)) void last(void) /* { dg-error "preserve_none.* ends" } */
{
}
NONE void __cyg_profile_func_enter(void *a, void *b) /* { dg-error "preserve_none.* library" } */
{
}
NONE void *memcpy(void *to, void *from, long size) /* { dg-error "preserve_none.* library" } */
{
    return to;
}

NONE static void *resolve(void) /* { dg-error "preserve_none.* resolver" } */
{
    return 0;
}
void indirect(void) __attribute__((ifunc("resolve")));

NONE long real(long a)
{
    return a;
}
long other_name(long) __attribute__((alias("real"))); /* { dg-error "alias.*preserve_none" } */

NONE void *arguments(long a)
{
    return __builtin_apply_args(); /* { dg-error "__builtin_apply_args.*preserve_none" } */
}

void *forward(void *list)
{
    return __builtin_apply((void (*)())real, list, 16); /* { dg-error "apply.*preserve_none" } */
}

__attribute__((preserve_most)) void unwind(long offset, void *handler)
{
    __builtin_eh_return(offset, handler); /* { dg-error "__builtin_eh_return.*preserve_most" } */
}
