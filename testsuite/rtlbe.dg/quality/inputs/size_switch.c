/* A dispatcher that shifts its arguments down.  One copy before the switch serves every case.  */
typedef unsigned long ul;
extern unsigned caps;
int f0(void), f1(ul), f2(ul, ul), f3(ul, ul, ul), f4(ul), f5(ul), f6(ul, ul), f7(ul),
    f8(ul, ul, ul), f9(unsigned);
ul g1(unsigned), g2(ul, ul);
ul dispatch(unsigned id, ul a, ul b, ul c, ul d, void *cookie, void *handle, ul flags)
{
    if (!(flags & 1) || !(caps & 1u << (id & 31)))
        return -1;
    if (!(id >> 30 & 1)) {
        unsigned x = a, y = b, z = c;
        switch (id) {
        case 0x84000000:
            return f0();
        case 0x84000001:
            return f1(x);
        case 0x84000002:
            return f2(x, y);
        case 0x84000003:
            return f3(x, y, z);
        case 0x84000004:
            return f4(x);
        case 0x84000005:
            return f5(x);
        case 0x84000006:
            return f6(x, y);
        case 0x84000007:
            return f7(x);
        case 0x84000008:
            return f8(x, y, z);
        case 0x84000009:
            return f9(x);
        case 0x8400000a:
            return g1(x);
        case 0x8400000b:
            return g2(x, y);
        }
    } else
        switch (id) {
        case 0xc4000001:
            return f1(a);
        case 0xc4000002:
            return f2(a, b);
        case 0xc4000003:
            return f3(a, b, c);
        case 0xc4000004:
            return f4(a);
        case 0xc4000005:
            return f5(a);
        case 0xc4000006:
            return f6(a, b);
        case 0xc4000007:
            return f7(a);
        case 0xc4000008:
            return f8(a, b, c);
        case 0xc400000b:
            return g2(a, b);
        }
    return -1;
}
