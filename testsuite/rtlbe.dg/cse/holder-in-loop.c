/* A load does not leave its loop once its address is read from a holder that the loop assigns.  */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-fre -fno-tree-pre -fno-code-hoisting -fno-tree-dominator-opts -fno-tree-loop-optimize -fno-tree-loop-im -fno-tree-slsr -fno-tree-sink -fno-tree-forwprop -fno-tree-ter" } */
__attribute__((noipa)) float total(float *a, long i, float **out, int *marks, long n)
{
    float *before = a + i, sum = 0;
    *out = before;
    do {
        out[n] = a + i;
        if (n & 1)
            marks[n] = 1;
        sum += *before;
    } while (--n);
    return sum;
}

int main(void)
{
    float numbers[] = {1, 2}, *out[4];
    int marks[4];
    return total(numbers, 1, out, marks, 3) != 6;
}
