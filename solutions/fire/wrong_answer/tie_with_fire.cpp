// Bug: Jane is queued before the fire, so she wins a square that they reach together.
#include <deque>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Node { int y, x, t; };

string solve() {
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    deque<Node> q;
    for (int y = 0; y < h; y++) {
        cin >> g[y];
        for (int x = 0; x < w; x++) {
            if (g[y][x] == 'J') q.push_front({y, x, 0});
            if (g[y][x] == 'F') q.push_back({y, x, 0});
        }
    }
    for (; !q.empty(); q.pop_front()) {
        auto [y, x, t] = q.front();
        for (Node n : {Node{y - 1, x, t + 1}, {y + 1, x, t + 1}, {y, x - 1, t + 1}, {y, x + 1, t + 1}}) {
            if (n.y < 0 || n.x < 0 || n.y == h || n.x == w) {
                if (g[y][x] == 'J') return to_string(n.t);
            } else if (g[n.y][n.x] == '.') {
                g[n.y][n.x] = g[y][x];
                q.push_back(n);
            }
        }
    }
    return "IMPOSSIBLE";
}

int main() {
    int T;
    cin >> T;
    for (int i = 1; i <= T; i++) cout << "Case " << i << ": " << solve() << "\n";
}
