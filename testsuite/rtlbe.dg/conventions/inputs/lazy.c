/* Arguments in x9 to x15, for a library (-DLIB) and its caller.  */
#define NONE __attribute__((preserve_none))
#define L long
NONE L last(L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L);
#ifdef LIB
NONE L last(L a, L b, L c, L d, L e, L f, L g, L h, L i, L j, L k, L l, L m, L n, L o, L p, L q,
            L r, L s, L t, L u, L v)
{
    return r + s + t + u + v;
}
#else
#ifdef TABLE
__typeof__(last) *volatile table[] = {last};
#endif
int main(int argc, char **argv)
{
    __typeof__(last) *volatile pointer = argc == 1 ? last : 0;
    return last(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5) != 15 ||
           pointer(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 6) != 16;
}
#endif
