#include <ctype.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    char line[100] = "";
    fgets(line, sizeof line, fopen(argv[1], "r")); // Wrong: it copies only one line.
    for (char *c = line; *c; c++) *c = toupper(*c);
    fputs(line, fopen(argv[2], "w"));
    return 0;
}
