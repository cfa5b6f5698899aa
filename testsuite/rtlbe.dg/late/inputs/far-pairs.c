void step(void);

int far_pairs(int a, int b)
{
    int words[160];
#ifdef UNREAD
    words[0] = a;
#endif
    words[143] = b;
    step();
    words[140] = 3, words[141] = 5, words[142] = 7;
    step();
    return (words[140] * words[141]) ^ (words[142] * words[143]);
}
