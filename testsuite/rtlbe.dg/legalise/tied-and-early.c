/* An argument's register cannot serve an early output while another input needs it too.  */
long f(long a, char c)
{
    long q;
    __asm__("" : "=&r"(q) : "0"(c), "r"(a), "r"(c));
    return q + a;
}
