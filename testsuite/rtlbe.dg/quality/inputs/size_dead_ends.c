/* Calls that never return share their tail, though the way to the exit needs no frame.  */
_Noreturn void die(const char *, int, const char *);

int checked(long a, long b, long c)
{
    if (a < b)
        die("f", 1, "");
    if (a < c)
        die("f", 2, "");
    if (a - c < c)
        die("f", 3, "");
    return a > 9 ? 2 : a - b > c * 2 ? 0 : c > b;
}
