#include <ctype.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: upper FROM TO\n", stderr);
        return 2;
    }
    FILE *from = fopen(argv[1], "r");
    FILE *to = fopen(argv[2], "w");
    if (!from || !to) return 1;
    for (int c; (c = getc(from)) != EOF;) putc(toupper(c), to);
    fclose(from);
    return fclose(to) != 0;
}
