#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    int *numbers = malloc(count * sizeof *numbers);
    if (!numbers) return 1;
    int filled = 0;
    while (filled < count && scanf("%d", &numbers[filled]) == 1) filled++;
    while (filled > 0) printf("%d\n", numbers[--filled]);
    free(numbers);
    return 0;
}
