/* The combiner folds all the steps to a thread-local variable into an operand that may be
   anything.  */
/* { dg-do compile } */
/* { dg-variants "-O2 -mcmodel=tiny" "-O2" "-O2 -mtls-size=12" "-O2 -mcmodel=large -fno-pie -mtls-size=48" "-O2 -fpic" "-O2 -fpic -ftls-model=initial-exec" "-O2 -fpic -ftls-model=initial-exec -mcmodel=tiny" "-O2 -mabi=ilp32 -Wno-deprecated" } */

static __thread long own, row[8];
extern __thread long shared;

void whole(void)
{
    asm volatile("" : "+m"(own));
    asm volatile("" : : "X"(own), "X"(shared));
}

void within(long factor, int i)
{
    asm volatile("" : "+m"(row));
    asm volatile("" : : "X"(own / 4097), "X"(shared * factor), "X"(row[i]));
}

long once(void)
{
    long result;
    asm("mov %0, 1" : "=r"(result) : "X"(own));
    return result;
}

long in_a_quotient(long a)
{
    long result;
    asm("mov %0, 1" : "=r"(result) : "X"(row[1] / 4097), "X"(row[1] * a), "X"(row[1]));
    return result;
}
