// Bug: it backtracks through every path, where one visit to each square would do.
#include <stdio.h>
#include <string.h>

#define S 52
static const int shape[8] = {0, 15, 5, 10, 3, 6, 12, 9}, delta[4] = {-S, 1, S, -1};
static int cell[S * S], hit[S * S], total;

static void go(int p, int left) {
    int mine = cell[p];
    total += !hit[p];
    hit[p] = 1;
    if (left == 0) return;
    cell[p] = 0;
    for (int d = 0; d < 4; d++)
        if ((mine >> d & 1) && (cell[p + delta[d]] >> (d ^ 2) & 1)) go(p + delta[d], left - 1);
    cell[p] = mine;
}

int main(void) {
    int t, n, m, r, c, l, v;
    if (scanf("%d", &t) != 1) return 1;
    for (int k = 1; k <= t && scanf("%d%d%d%d%d", &n, &m, &r, &c, &l) == 5; k++) {
        memset(cell, 0, sizeof cell);
        memset(hit, 0, sizeof hit);
        for (int i = 0; i < n * m && scanf("%d", &v) == 1; i++) cell[(i / m + 1) * S + i % m + 1] = shape[v];
        total = 0;
        go((r + 1) * S + c + 1, l - 1);
        printf("#%d %d\n", k, total);
    }
    return 0;
}
