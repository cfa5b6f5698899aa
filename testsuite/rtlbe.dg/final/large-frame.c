/* Only a frame above the limit gets the warning.  */
/* { dg-options "-O2 -Wframe-larger-than=100 all=off final=replace" } */

void use(char *);

void small(void)
{
    char buffer[96];
    use(buffer);
}

void large(void)
{
    char buffer[208];
    use(buffer);
} /* { dg-warning "the frame size of 208 bytes is larger than 100 bytes" } */

/* { dg-final { same-as-stock } } */
