/* An operand that is too wide for the register of one alternative takes the other.  */
/* { dg-do run } */
template <class T> inline __attribute__((always_inline)) void keep(T &value)
{
    asm volatile("" : "+m,r"(value) : : "memory");
}
struct quad {
    double v[4];
};
__attribute__((noipa)) void copy(quad *from, quad *to)
{
    quad q = *from;
    keep(q);
    *to = q;
}
int main()
{
    quad a = {{1, 2, 3, 4}}, b;
    copy(&a, &b);
    return b.v[0] != 1 || b.v[3] != 4;
}
