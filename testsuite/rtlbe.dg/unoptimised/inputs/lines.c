/* Tries the encoder on every mnemonic in every form, with right and wrong operands.  For each line
   that it takes, prints the "text" or the "words".  */
#include <stdio.h>
#include <string.h>

#include "core/asm/encode.h"

#define PICK(list) (list)[next_random() % (sizeof(list) / sizeof *(list))]

static const char *const mnemonics[] = {"ldr", "str", "ldrb", "strb", "ldrh", "strh", "ldp",
                                        "stp", "mov", "cmp",  "add",  "sub",  "and",  "orr",
                                        "eor", "lsl", "lsr",  "asr",  "nop",  "ret",  "adds"};
static const char *const forms[] = {"",
                                    "\tR",
                                    "\tR, R",
                                    "\tR, N",
                                    "\tR, R, N",
                                    "\tR, R, #N",
                                    "\tR, R, R",
                                    "\tR, [R]",
                                    "\tR, [R, N]",
                                    "\tR, [R, N]!",
                                    "\tR, [R], N",
                                    "\tR, [R, R]",
                                    "\tR, R, [R]",
                                    "\tR, R, [R, N]",
                                    "\tR, R, [R, N]!",
                                    "\tR, R, [R], N",
                                    "\tR, R, R, lsl N",
                                    "\tR, R,",
                                    "\tR R",
                                    "\tR, [R, ]"};
static const char *const registers[] = {"x0", "x1",  "x17", "x29", "x30", "sp", "sp",  "xzr", "w0",
                                        "w5", "w30", "wzr", "wsp", "x31", "s3", "d31", "q8",  "b1"};
static const char *const numbers[] = {
    "0",     "1",      "2",      "3",      "7",         "8",          "12",    "16",
    "31",    "32",     "63",     "64",     "255",       "256",        "257",   "504",
    "512",   "4095",   "4096",   "8190",   "16380",     "16384",      "32760", "32768",
    "65520", "65535",  "65536",  "-1",     "-8",        "-256",       "-257",  "-512",
    "-520",  "-65535", "-65536", "-65537", "268435455", "4294967295", "010",   "0x10"};

static unsigned next_random(void)
{
    static unsigned long long state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (unsigned)(state >> 33);
}

int main(int argc, char **argv)
{
    for (int i = 0; argc == 2 && i < 1000000; i++) {
        char line[128], *end = line + sprintf(line, "%s", PICK(mnemonics));
        const char *form = PICK(forms);
        for (const char *part = form; *part; part++) {
            const char *text = *part == 'R'   ? PICK(registers)
                               : *part == 'N' ? PICK(numbers)
                                              : (char[]){*part, 0};
            end = strcpy(end, text) + strlen(text);
        }
        uint32_t word = asm_encode(line);
        if (word && strcmp(argv[1], "text") == 0)
            printf("\t%s\n", line);
        else if (word)
            printf("\t.inst\t%#x\n", word);
    }
    return 0;
}
