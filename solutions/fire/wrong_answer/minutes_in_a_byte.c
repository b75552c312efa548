// Bug: arrival times are kept in a byte, which wraps after 255 minutes.
#include <stdio.h>
#include <string.h>

#define W 202
char a[W * W];
unsigned char when[W * W];
int q[W * W], step[] = {1, -1, W, -W};

int run(int n) {
    for (int i = 0; i < n; i++)
        for (int d = 0; d < 4; d++) {
            int u = q[i], v = u + step[d];
            if (!a[v] && a[u] == 'J') return when[u] + 1;
            if (a[v] == '.') a[v] = a[u], when[v] = when[u] + 1, q[n++] = v;
        }
    return -1;
}

int main(void) {
    int t, h, w;
    if (scanf("%d", &t) != 1) return 1;
    for (int k = 1; k <= t && scanf("%d%d", &h, &w) == 2; k++) {
        memset(a, 0, sizeof a);
        memset(when, 0, sizeof when);
        for (int i = 1; i <= h; i++)
            if (scanf("%200s", a + i * W + 1) != 1) return 1;
        int n = 0;
        for (const char *who = "FJ"; *who; who++)
            for (int i = 0; i < W * W; i++)
                if (a[i] == *who) q[n++] = i;
        int best = run(n);
        printf("Case %d: ", k);
        if (best < 0) puts("IMPOSSIBLE");
        else printf("%d\n", best);
    }
    return 0;
}
