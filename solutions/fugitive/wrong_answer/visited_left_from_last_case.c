// Bug: the table of visited squares is not cleared between cases.
#include <stdio.h>

static const int opens[8][4] = {{0, 0, 0, 0}, {1, 1, 1, 1}, {1, 0, 1, 0}, {0, 1, 0, 1},
                                {1, 1, 0, 0}, {0, 1, 1, 0}, {0, 0, 1, 1}, {1, 0, 0, 1}};
static const int dy[4] = {-1, 0, 1, 0}, dx[4] = {0, 1, 0, -1};
static int map[50][50], visited[50][50];
static struct spot { int y, x, hour; } queue[2500];

int main(void) {
    int T, N, M, R, C, L;
    if (scanf("%d", &T) != 1) return 1;
    for (int tc = 1; tc <= T && scanf("%d %d %d %d %d", &N, &M, &R, &C, &L) == 5; tc++) {
        for (int i = 0; i < N * M; i++)
            if (scanf("%d", &map[i / M][i % M]) != 1) return 1;
        int rear = 0;
        queue[rear++] = (struct spot){R, C, 1};
        visited[R][C] = 1;
        for (int front = 0; front < rear && queue[front].hour < L; front++)
            for (int d = 0; d < 4; d++) {
                struct spot s = queue[front];
                int y = s.y + dy[d], x = s.x + dx[d];
                if (y < 0 || x < 0 || y >= N || x >= M || visited[y][x]) continue;
                if (!opens[map[s.y][s.x]][d] || !opens[map[y][x]][(d + 2) % 4]) continue;
                visited[y][x] = 1;
                queue[rear++] = (struct spot){y, x, s.hour + 1};
            }
        printf("#%d %d\n", tc, rear);
    }
    return 0;
}
