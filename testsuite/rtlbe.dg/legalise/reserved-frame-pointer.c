/* A function that needs the frame pointer cannot have it if a global variable does.  */
register long taken __asm__("x29");

void use(char *);

void moves_stack(int size) /* { dg-error "frame pointer required, but reserved" } */
{
    use(__builtin_alloca(size));
}
