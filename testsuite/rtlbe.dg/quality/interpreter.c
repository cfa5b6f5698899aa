/* The state of an interpreter stays in registers, though one operation calls out and another needs
   every register.  So the operations that do neither touch no stack.  */

long service(long);

#define NEXT goto *operations[*code++]
#define FOUR(n) "x" #n "0", "x" #n "1", "x" #n "2", "x" #n "3"

long run(const unsigned char *code, long *top, long a, long b, long c)
{
    static void *const operations[] = {&&add, &&push, &&call, &&crowd, &&stop};
    NEXT;
add:
    __asm__ volatile("// add");
    a += b ^ c;
    NEXT;
push:
    __asm__ volatile("// push");
    *++top = a - b;
    NEXT;
call:
    b = service(*top--);
    NEXT;
crowd:
    __asm__ volatile("" : : : FOUR(1), FOUR(2), "x19", "x24", "x25", "x26", "x27", "x28");
    c++;
    NEXT;
stop:
    return a;
}

/* { dg-final { scan-function run {// add((?!\[sp|\tmov\t).)*?\tbr\t} } } */
/* { dg-final { scan-function-not run {// add((?!\tbr\t).)*(\[sp|\tmov\t)} } } */
/* { dg-final { scan-function-not run {// push((?!\tbr\t).)*(\[sp|\tmov\t)} } } */
