// Bug: a square that never burns keeps the time -1, which reads as "burning already".
#include <stdio.h>
#include <string.h>

static char map[200][201];
static int fire[200][200], jane[200][200], qr[40000], qc[40000], R, C;
static const int dr[] = {0, 0, 1, -1}, dc[] = {1, -1, 0, 0};

static int bfs(char who, int dist[200][200]) {
    int head = 0, tail = 0;
    memset(dist, -1, sizeof fire);
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++)
            if (map[r][c] == who) dist[r][c] = 0, qr[tail] = r, qc[tail++] = c;
    for (; head < tail; head++)
        for (int k = 0; k < 4; k++) {
            int r = qr[head] + dr[k], c = qc[head] + dc[k], t = dist[qr[head]][qc[head]] + 1;
            if (r < 0 || c < 0 || r >= R || c >= C) {
                if (who == 'J') return t;
                continue;
            }
            if (map[r][c] == '#' || dist[r][c] >= 0 || (who == 'J' && fire[r][c] <= t)) continue;
            dist[r][c] = t, qr[tail] = r, qc[tail++] = c;
        }
    return 0;
}

int main(void) {
    int T;
    if (scanf("%d", &T) != 1) return 1;
    for (int n = 1; n <= T && scanf("%d %d", &R, &C) == 2; n++) {
        for (int r = 0; r < R; r++)
            if (scanf("%200s", map[r]) != 1) return 1;
        bfs('F', fire);
        int t = bfs('J', jane);
        if (t) printf("Case %d: %d\n", n, t);
        else printf("Case %d: IMPOSSIBLE\n", n);
    }
    return 0;
}
