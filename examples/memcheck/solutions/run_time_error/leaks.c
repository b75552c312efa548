#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 0;
    scanf("%d", &n);
    int *list = malloc(n * sizeof(int)); // Wrong: it is never freed.
    for (int i = 0; i < n; i++) scanf("%d", &list[i]);
    for (int i = n - 1; i >= 0; i--) printf("%d\n", list[i]);
    return 0;
}
