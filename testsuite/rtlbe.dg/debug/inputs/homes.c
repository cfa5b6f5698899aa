/* Before each marked statement the debugger gives every variable a new value.  The program can
   tell if it goes on with an old one from a register.  */
#define STATEMENT(n, expression)                                                                   \
    if ((expression) != (n))                                                                       \
    return n

static int work(int parameter, double real_parameter)
{
    long wide = 0;
    char narrow = 0;
    double real = 0;
    struct {
        int member;
    } record = {0};
    STATEMENT(1, wide + parameter - narrow);
    STATEMENT(2, wide * parameter / narrow);
    STATEMENT(3, real + real_parameter - record.member);
    STATEMENT(4, wide ? record.member : parameter);
    STATEMENT(5, real * narrow / real_parameter);
    return 0;
}

int main(void)
{
    return work(0, 0);
}
