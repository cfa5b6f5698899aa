/* { dg-options "conventions" } */
struct base {
    virtual __attribute__((preserve_none)) void f();
};

struct derived : base {
    void f(); /* { dg-error "conflicting type attributes" } */
};

__attribute__((preserve_most)) void g();
void (*pointer)() = g; /* { dg-error "invalid conversion" } */
