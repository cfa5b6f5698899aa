/* The stack pointer is read in modes that no instruction can name it in.  */
/* { dg-do run } */
#include <string.h>

unsigned char byte;
unsigned short half;
unsigned word;
unsigned long whole;
double bits;

__attribute__((noipa)) static void note_stack(int size)
{
    char room[size];
    unsigned long address = (unsigned long)room;
    byte = address;
    half = address;
    word = address;
    whole = address;
    memcpy(&bits, &address, sizeof bits);
}

int main(void)
{
    note_stack(3);
    return !(whole && byte == (unsigned char)whole && half == (unsigned short)whole &&
             word == (unsigned)whole && !memcmp(&bits, &whole, sizeof bits));
}
