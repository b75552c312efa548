#include <stdio.h>

int main(void) {
    int count, mark;
    double total = 0;
    if (scanf("%d", &count) != 1) return 1;
    while (scanf("%d", &mark) == 1) total += mark;
    printf("%.2f\n", total / count);
    return 0;
}
