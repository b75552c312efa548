#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int R, C;
    cin >> R >> C;
    vector<string> now(R);
    for (auto &row : now) cin >> row;
    auto beside = [&](int r, int c, char what) {
        return (r > 0 && now[r - 1][c] == what) || (r + 1 < R && now[r + 1][c] == what) ||
               (c > 0 && now[r][c - 1] == what) || (c + 1 < C && now[r][c + 1] == what);
    };
    for (int minute = 1; minute <= R * C; minute++) {
        vector<string> next = now;
        for (int r = 0; r < R; r++) {
            for (int c = 0; c < C; c++) {
                if (now[r][c] == 'D' && beside(r, c, 'S')) {
                    cout << minute << endl;
                    return 0;
                }
                if (now[r][c] != '.') continue;
                if (beside(r, c, 'S')) next[r][c] = 'S';
                else if (beside(r, c, '*')) next[r][c] = '*';
            }
        }
        now = next;
    }
    cout << "KAKTUS" << endl;
}
