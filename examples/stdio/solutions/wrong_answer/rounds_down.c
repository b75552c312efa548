#include <stdio.h>

int main(void) {
    int n, total = 0;
    printf("How many marks? ");
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int mark;
        scanf("%d", &mark);
        total += mark;
    }
    printf("The mean is %d\n", total / n); // Wrong: dividing two ints drops the fraction.
    return 0;
}
