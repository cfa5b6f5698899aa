/* Each part of a split function has its own exception table and scopes.  */
/* { dg-options "-O2 -g -freorder-blocks-and-partition all=off final=replace" } */

/* { dg-do run } */

static int destroyed;

struct guard {
    ~guard()
    {
        destroyed++;
    }
};

__attribute__((noipa, cold)) void rare(int x)
{
    throw x;
}

__attribute__((noipa)) void common(int x)
{
    if (x == 1)
        throw x;
}

extern "C" __attribute__((noipa)) int split(int x)
{
    try {
        guard scope;
        common(x);
        if (x == 2)
            rare(x);
    } catch (int caught) {
        return caught;
    }
    return 0;
}

int main()
{
    return !(split(0) == 0 && split(1) == 1 && split(2) == 2 && destroyed == 3);
}

/* { dg-final { scan-assembler {\nsplit\.cold:} } } */
/* { dg-final { scan-assembler {\n\.LLSDAC\d+:} } } */
/* { dg-final { same-as-stock } } */
