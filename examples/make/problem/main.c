#include <stdio.h>

#include "leap.h"

int main(void) {
    int year;
    if (scanf("%d", &year) != 1) return 1;
    puts(is_leap(year) ? "leap" : "common");
    return 0;
}
