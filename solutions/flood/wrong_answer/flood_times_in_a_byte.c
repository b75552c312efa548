// Bug: the minute at which a square floods is kept in a byte, which wraps after 255.
#include <stdio.h>

enum { W = 52, N = W * W };
static char g[N], floods[N], seen[N];
static unsigned char flood_time[N];
static int queue[N], walked[N];
static const int around[4] = {-W, -1, 1, W};

int main(void) {
    int r, c, n = 0;
    if (scanf("%d %d", &r, &c) != 2) return 1;
    while (r > 0)
        if (scanf("%50s", &g[r-- * W + 1]) != 1) return 1;

    for (int p = 0; p < N; p++)
        if (g[p] == '*') queue[n++] = p;
    for (int i = 0; i < 4 * n; i++) {
        int p = queue[i / 4], q = p + around[i % 4];
        if ((g[q] == '.' || g[q] == 'S') && !floods[q]) floods[q] = 1, flood_time[q] = flood_time[p] + 1, queue[n++] = q;
    }

    n = 0;
    for (int p = 0; p < N; p++)
        if (g[p] == 'S') queue[n++] = p;
    for (int i = 0; i < 4 * n; i++) {
        int p = queue[i / 4], q = p + around[i % 4], t = walked[p] + 1;
        if (g[q] == 'D') return printf("%d\n", t) < 0;
        if (g[q] == '.' && !seen[q] && (!floods[q] || t < flood_time[q])) seen[q] = 1, walked[q] = t, queue[n++] = q;
    }
    return puts("KAKTUS") < 0;
}
