void use(int *);

void f(int x)
{
    use(&x);
}
