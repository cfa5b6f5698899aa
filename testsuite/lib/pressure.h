/* Puts a run test's function under register pressure, in C or C++.

       PRESSURE;     declares more integers and doubles than there are registers
       STIR;         brings each of them into a register and changes it
       VERIFY;       aborts unless each has the value that it should

   The compiler can see through none of the values, so it must keep them all.  */
#ifndef RTLBE_TEST_PRESSURE_H
#define RTLBE_TEST_PRESSURE_H

#define OPAQUE __attribute__((noipa))
#define CHECK(condition) ((condition) ? (void)0 : __builtin_abort())

#define EIGHT(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7)
#define EACH(f) EIGHT(f, 1) EIGHT(f, 2) EIGHT(f, 3) EIGHT(f, 4)

static volatile long one = 1;
static volatile double half = 0.5;

#define DECLARE_PAIR(n)                                                                            \
    long integer##n = one * n;                                                                     \
    double real##n = half * n;
#define STIR_PAIR(n)                                                                               \
    __asm__ volatile("add %0, %0, 1; fneg %d1, %d1" : "+r"(integer##n), "+w"(real##n));
#define VERIFY_PAIR(n) CHECK(integer##n == n + stirs && real##n == (stirs & 1 ? -0.5 : 0.5) * n);

#define PRESSURE EACH(DECLARE_PAIR) long stirs = 0
#define STIR EACH(STIR_PAIR) stirs++
#define VERIFY EACH(VERIFY_PAIR)(void) 0

/* Overwrites every register that a call may, and the upper halves of v8 to v15.  */
/* clang-format off */
__asm__(".pushsection .text\n.p2align 2\n.weak trash\n.type trash, %function\ntrash:\n"
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18\n" "mov x\\n, 0x5a5a\n" ".endr\n"
        ".irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        "movi v\\n\\().16b, 0x5a\n" ".endr\n"
        ".irp n, 8,9,10,11,12,13,14,15\n" "ins v\\n\\().d[1], x0\n" ".endr\n"
        "cmp x0, x0\nret\n.popsection");
/* clang-format on */
void trash(void) __asm__("trash");

#endif
