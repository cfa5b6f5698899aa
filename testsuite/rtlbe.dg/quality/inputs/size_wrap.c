/* Shrink-wrapping would add two copies, and save no byte.  */
struct s {
    long a, b, c, open, e, f;
} cur;
void zeromem(void *, long);
int close_it(long *entity)
{
    if (cur.open)
        zeromem(&cur, sizeof cur);
    entity[1] = 0;
    return 0;
}
