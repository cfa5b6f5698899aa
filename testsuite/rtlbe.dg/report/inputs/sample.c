/* The source of the sample records, whose line numbers they name.  */
typedef float vector __attribute__((vector_size(16)));
void trace(long);

void nested(vector *rows, long height, long width)
{
    for (long y = 0; y < height; y++) {
        vector sum = rows[0];
        for (long x = 0; x < width; x++) {
            sum += rows[y * width + x];
            trace(x);
        }
        rows[y] = sum;
    }
}

void guarded(int rare)
{
    volatile int flag = 1;
    if (rare) {
        trace(1);
        trace(2);
    }
}

int declined(int x)
{
    return x + 1;
}
