/* %= counts on through our functions, GCC's functions and the target's thunks.  */
/* { dg-options "-O2 skip=gccs all=off final=replace" } */

struct left {
    virtual void l();
};

struct right {
    virtual void r();
};

struct both : left, right {
    void r() override;
};

extern "C" void first()
{
    asm volatile(".Lserial%=:" :);
}

void both::r()
{
    asm volatile(".Lserial%=:" :);
}

extern "C" void gccs()
{
    asm volatile(".Lserial%=: nop" :);
}

extern "C" void last()
{
    asm volatile(".Lserial%=: b .Lserial%=" :);
}

/* { dg-final { scan-assembler {\n_ZThn8_N4both1rEv:} } } */
/* { dg-final { scan-assembler {\.Lserial(\d+): b \.Lserial\1\n} } } */
/* { dg-final { same-as-stock } } */
