// Bug: water floods the den like any free square.
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
using namespace std;

int main() {
    int R, C;
    string f[50];
    cin >> R >> C;
    for (int i = 0; i < R; i++) cin >> f[i];
    queue<tuple<int, int, int>> q;
    for (char who : {'*', 'S'})
        for (int i = 0; i < R; i++)
            for (int j = 0; j < C; j++)
                if (f[i][j] == who) q.emplace(i, j, 0);
    const int di[] = {1, -1, 0, 0}, dj[] = {0, 0, 1, -1};
    while (!q.empty()) {
        auto [i, j, t] = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int a = i + di[k], b = j + dj[k];
            if (a < 0 || b < 0 || a >= R || b >= C || (f[a][b] != '.' && f[a][b] != 'D')) continue;
            if (f[a][b] == 'D' && f[i][j] == 'S') {
                cout << t + 1 << endl;
                return 0;
            }
            f[a][b] = f[i][j];
            q.emplace(a, b, t + 1);
        }
    }
    cout << "KAKTUS" << endl;
}
