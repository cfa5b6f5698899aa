/* Every aligned pair of general registers is broken, so the wide value must go straight to a vector
   register.  */
/* { dg-do run } */
/* { dg-options "-ffixed-x9 -ffixed-x11 -ffixed-x14 -ffixed-x22 -ffixed-x24" } */
#define HOLD(n) register long r##n asm("x" #n) = n;

__attribute__((noipa)) long f(unsigned long low, unsigned long high)
{
    unsigned __int128 wide = (unsigned __int128)high << 64 | low;
    long result;
    HOLD(0) HOLD(3) HOLD(4) HOLD(6) HOLD(12) HOLD(16) HOLD(18) HOLD(20) HOLD(26);
    asm("mov %0, %1.d[1]"
        : "=r"(result)
        : "w"(wide), "r"(r0), "r"(r3), "r"(r4), "r"(r6), "r"(r12), "r"(r16), "r"(r18), "r"(r20),
          "r"(r26));
    return result;
}

int main(void)
{
    return f(1, 42) != 42;
}
