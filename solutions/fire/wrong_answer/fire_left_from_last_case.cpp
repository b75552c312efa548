// Bug: the queue of fires is not emptied between cases.
#include <cstdio>
#include <queue>
#include <utility>

char board[200][201];
int n, m;
using Queue = std::queue<std::pair<int, int>>;
Queue fires;

// Moves everything in q by one minute, and reports whether some of it left the board.
bool tick(Queue& q) {
    static const int d[] = {0, 1, 0, -1, 0};
    bool left = false;
    for (int k = q.size(); k > 0; k--, q.pop())
        for (int i = 0; i < 4; i++) {
            int x = q.front().first + d[i], y = q.front().second + d[i + 1];
            if (x < 0 || y < 0 || x >= n || y >= m) left = true;
            else if (board[x][y] == '.') board[x][y] = '#', q.emplace(x, y);
        }
    return left;
}

int main() {
    int tests;
    if (std::scanf("%d", &tests) != 1) return 1;
    for (int tc = 1; tc <= tests && std::scanf("%d %d", &n, &m) == 2; tc++) {
        Queue jane;
        for (int x = 0; x < n && std::scanf("%200s", board[x]) == 1; x++)
            for (int y = 0; y < m; y++) {
                if (board[x][y] == 'F') fires.emplace(x, y);
                if (board[x][y] == 'J') jane.emplace(x, y);
            }
        int time = 0;
        bool out = false;
        for (; !out && !jane.empty(); time++) tick(fires), out = tick(jane);
        if (out) std::printf("Case %d: %d\n", tc, time);
        else std::printf("Case %d: IMPOSSIBLE\n", tc);
    }
}
